#include <fmt/format.h>

#include <algorithm>

#include "base/clock.hpp"
#include "benchmark/timing.hpp"
#include "nqueens/count.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {
namespace bench {
namespace {

/// The counts of one board. The numbers of threads take turns, so that a machine that drifts slows
/// them alike.
class BoardSweep {
  public:
    BoardSweep(int n, const BenchmarkOptions& options)
        : board_(n), options_(options), sweep_(options.threads) {
        if (sweep_.empty()) sweep_.push_back(usable_cores());
        latest_.resize(sweep_.size());
        seconds_.resize(sweep_.size());
        counts_ = sweep_.size() * (std::size_t{1} * options.warmup + options.runs);
        counting_ = {.method = options.method, .kernel = options.kernel, .stop = options.stop};
        counting_.plan = options.plan;
        if (options.on_progress) counting_.on_progress = [this](const Progress& p) { report(p); };
    }

    /// False if stopped.
    bool run() {
        for (; counts_done_ < counts_; ++counts_done_) {
            const std::size_t turn = counts_done_ % sweep_.size();
            counting_.threads = sweep_[turn];
            const CountResult result = count(board_, counting_);
            if (!result.total) return false;
            const CountResult& other = counts_done_ == 0 ? result : latest_.front();
            if (result.total != other.total || result.signature != other.signature) {
                throw_faulty(fmt::format("two runs of N = {} disagree", board_.size()));
            }
            latest_[turn] = result;
            if (counts_done_ >= sweep_.size() * options_.warmup) {
                seconds_[turn].push_back(result.seconds);
            }
        }
        return true;
    }

    void add_timings_to(Benchmark& result) const {
        for (std::size_t turn = 0; turn < sweep_.size() && latest_[turn].total; ++turn) {
            const CountResult& last = latest_[turn];
            Timing timing;
            timing.n = board_.size();
            timing.total = *last.total;
            timing.method = last.method;
            timing.plan = last.plan;
            timing.kernel = last.kernel;
            timing.signature = last.signature.value();
            timing.threads = last.threads;
            add_timing(result, timing, seconds_[turn]);
        }
    }

  private:
    /// Gives no time left until every number of threads has been timed, or is being timed now.
    void report(const Progress& current) const {
        const std::size_t turn = counts_done_ % sweep_.size();
        const auto length_of = [&](std::size_t i) -> std::optional<double> {
            if (latest_[i].total) return latest_[i].seconds;
            if (i != turn || !current.seconds_left) return std::nullopt;
            return current.elapsed_seconds + *current.seconds_left;
        };
        std::optional<double> left = -current.elapsed_seconds;
        for (std::size_t i = 0; i < sweep_.size() && left; ++i) {
            const std::size_t to_come =
                (counts_ - counts_done_) / sweep_.size() + (turn > 0 && i >= turn ? 1 : 0);
            const std::optional<double> length = length_of(i);
            left = length ? std::optional(*left + *length * static_cast<double>(to_come))
                          : std::nullopt;
        }
        if (left) left = std::max(*left, 0.0);
        const double done = static_cast<double>(counts_done_) + current.fraction;
        options_.on_progress({done / static_cast<double>(counts_), clock_.seconds(), left});
    }

    Board board_;
    const BenchmarkOptions& options_;
    std::vector<int> sweep_;
    CountOptions counting_;
    Stopwatch clock_;
    std::size_t counts_ = 0;
    std::size_t counts_done_ = 0;
    std::vector<CountResult> latest_;
    std::vector<std::vector<double>> seconds_;
};

}  // namespace
}  // namespace bench

Benchmark benchmark(int n, const BenchmarkOptions& options) {
    Benchmark result = bench::begin_benchmark(options);
    bench::BoardSweep sweep(n, options);
    result.is_finished = sweep.run();
    sweep.add_timings_to(result);
    return result;
}

}  // namespace nqueens
