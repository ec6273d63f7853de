// The standard run first counts each board by the other method, to have a total to check against,
// and does some untimed rounds, which build the tables and warm the processor. Then it goes through
// every method and number of threads, several times over. As they take turns, a machine that drifts
// slows them alike, and the drift shows in each one's spread.

#include "benchmark/standard_run.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <set>

#include "base/clock.hpp"
#include "base/refuse.hpp"
#include "benchmark/rounds.hpp"
#include "benchmark/timing.hpp"
#include "nqueens/machine.hpp"
#include "run/threads.hpp"

namespace nqueens {
namespace bench {
namespace {

/// Shares of the whole time. A long list of threads takes longer, rather than mean nothing.
constexpr double warm_up_share = 0.02;
constexpr double shortest_run_share = 0.004;
/// The backtracker takes seconds to check the split. A run with less processor time than this has
/// the split's other plan do that.
constexpr double ample_seconds = 20;
/// Holds all of a load's tables, so that no machine has to build one twice.
constexpr std::uint64_t load_memory_bytes = 512 << 20;

/// The runs of one load on one number of threads.
struct Series {
    Timing timing;
    RoundTimer& timer;
    std::vector<double> seconds{};
    std::vector<double> busy{};
};

class StandardRun {
  public:
    explicit StandardRun(const BenchmarkOptions& options) : options_(options) {
        for (const int wanted :
             options.threads.empty() ? sweep_up_to(usable_cores()) : options.threads) {
            sweep_.insert(resolve_threads(wanted));
        }
    }

    /// False if stopped, as is `time`.
    bool warm_up(const Load& load) {
        const Job& job = jobs_.emplace_back(job_for_load(load, options_.kernel));
        const int most = *sweep_.rbegin();
        const bool is_hurried = load.method == Method::split &&
                                options_.seconds * std::min(most, usable_cores()) < ample_seconds;
        const std::optional<Total> expected =
            count(Board(load.n), {.method = is_hurried ? Method::split : load.checked_by,
                                  .threads = most,
                                  .on_progress = [&](const Progress&) { report(); },
                                  .stop = options_.stop,
                                  .plan = !is_hurried              ? ""
                                          : load.plan == "split-1" ? "split-2"
                                                                   : "split-1"})
                .total;
        if (!expected) return false;
        RoundTimer& timer = timers_.emplace_back(*job.executor, *expected);
        for (const int threads : sweep_) {
            const Timing timing{.workload = std::string(workload_name),
                                .n = load.n,
                                .total = *expected,
                                .method = load.method,
                                .plan = std::string(load.plan),
                                .kernel = std::string(job.kernel.name),
                                .threads = threads};
            series_.push_back({timing, timer});
        }
        return lap(timer, most, warm_up_share * options_.seconds).has_value();
    }

    bool time() {
        laps_left_ = static_cast<double>(series_.size()) * options_.runs;
        for (int run = 0; run < options_.runs; ++run) {
            // A lap is at least a round, so on a slow machine or in a short time fewer runs fit.
            double shortest = 0;
            for (const Series& series : series_) shortest += run > 0 ? series.seconds.back() : 0;
            if (seconds_left() < shortest / 2) break;
            for (Series& series : series_) {
                const std::optional<Lap> done = lap(
                    series.timer, series.timing.threads,
                    std::max(seconds_left() / laps_left_, shortest_run_share * options_.seconds));
                if (!done) return false;
                --laps_left_;
                series.timing.threads = done->threads;
                series.seconds.push_back(done->seconds_per_round);
                series.busy.push_back(done->busy);
                series.timing.busy = median_of(series.busy);
            }
        }
        return true;
    }

    [[nodiscard]] const std::vector<Series>& series() const { return series_; }

  private:
    [[nodiscard]] double seconds_left() const {
        return std::max(options_.seconds - clock_.seconds(), 0.0);
    }

    std::optional<Lap> lap(RoundTimer& timer, int threads, double seconds) {
        return timer.run(threads, seconds, options_.stop, [&] { report(); });
    }

    void report() {
        const double elapsed = clock_.seconds();
        if (!options_.on_progress || elapsed < next_report_seconds_) return;
        next_report_seconds_ = elapsed + 0.1;
        Progress progress{std::min(elapsed / options_.seconds, 0.99), elapsed, std::nullopt};
        if (laps_left_ > 0 && seconds_left() > 0) progress.seconds_left = seconds_left();
        call_back([&] { options_.on_progress(progress); });
    }

    const BenchmarkOptions& options_;
    Stopwatch clock_;
    std::set<int> sweep_;
    std::list<Job> jobs_;
    std::list<RoundTimer> timers_;
    std::vector<Series> series_;
    double laps_left_ = 0;  ///< Zero until the timing begins.
    double next_report_seconds_ = 0;
};

}  // namespace

std::vector<int> sweep_up_to(int cores) {
    std::vector<int> sweep;
    for (int threads = 1; threads < cores; threads *= 2) sweep.push_back(threads);
    sweep.push_back(cores);
    return sweep;
}

Job job_for_load(const Load& load, const std::string& kernel) {
    CountOptions options{.kernel = kernel, .threads = 1, .max_memory_bytes = load_memory_bytes};
    options.plan = load.plan;
    return make_job(Board(load.n), options);
}

Benchmark run_workload(std::span<const Load> loads, const BenchmarkOptions& options) {
    const auto is_wanted = [&](const Load& load) {
        return options.method == Method::automatic || options.method == load.method;
    };
    if (options.device != "cpu") refuse("the standard run times the CPU; give a board's size");
    if (!options.plan.empty()) {
        refuse("the standard run names its own plans; give a board's size to time another");
    }
    if (std::ranges::none_of(loads, is_wanted)) {
        refuse("the standard run has no work for the {} method; give a board's size",
               to_string(options.method));
    }
    if (!std::isfinite(options.seconds) || options.seconds <= 0) {
        refuse("the standard run needs a length above zero");
    }
    Benchmark result = begin_benchmark(options);
    StandardRun run(options);
    for (const Load& load : loads) {
        if (is_wanted(load) && !run.warm_up(load)) return result;
    }
    result.is_finished = run.time();
    for (const Series& series : run.series()) add_timing(result, series.timing, series.seconds);
    return result;
}

}  // namespace bench

Benchmark standard_benchmark(const BenchmarkOptions& options) {
    return bench::run_workload(bench::standard_loads, options);
}

}  // namespace nqueens
