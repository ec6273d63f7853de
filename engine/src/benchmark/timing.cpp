#include "benchmark/timing.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <tuple>
#include <utility>

#include "base/refuse.hpp"
#include "benchmark/machine_facts.hpp"
#include "nqueens/machine.hpp"
#include "run/threads.hpp"

namespace nqueens {

double Timing::spread() const noexcept {
    return median_seconds > 0 ? (max_seconds - min_seconds) / median_seconds : 0;
}

bool Timing::is_noisy() const noexcept {
    return runs < bench::least_telling_runs || spread() > bench::noise_limit ||
           busy.value_or(1) < 1 - 2 * bench::noise_limit;
}

namespace bench {

Benchmark begin_benchmark(const BenchmarkOptions& options) {
    if (options.runs < 1 || options.warmup < 0) {
        refuse("a benchmark needs a timed run, and 0 or more before it");
    }
    for (const int threads : options.threads) std::ignore = resolve_threads(threads);
    const std::time_t now = std::time(nullptr);
    std::tm utc{};
    std::array<char, 32> date{};
    std::strftime(date.data(), date.size(), "%FT%TZ", gmtime_r(&now, &utc));
    return {date.data(), machine_facts(), {}, false, std::string(compiler())};
}

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

void add_timing(Benchmark& result, Timing timing, const std::vector<double>& seconds) {
    if (seconds.empty()) return;
    timing.version = version();
    timing.on_all_cores = timing.threads == result.machine.usable_cores;
    timing.runs = static_cast<int>(seconds.size());
    timing.median_seconds = median_of(seconds);
    timing.min_seconds = std::ranges::min(seconds);
    timing.max_seconds = std::ranges::max(seconds);
    timing.score = score_of(timing.total, timing.median_seconds);
    result.timings.push_back(std::move(timing));
    for (Timing& one : result.timings) {
        const Timing& base =
            *std::ranges::min_element(result.timings, {}, [&](const Timing& other) {
                return std::pair(other.method != one.method, other.threads);
            });
        one.speedup = base.median_seconds / one.median_seconds;
        one.efficiency = one.speedup * base.threads / one.threads;
    }
}

void throw_faulty(const std::string& what) {
    throw Error(ErrorCode::mismatch,
                what + ", so this machine or build is faulty; run the self-test");
}

}  // namespace bench
}  // namespace nqueens
