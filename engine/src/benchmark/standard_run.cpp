// The standard run first counts each board by the other method, to have a total to check against,
// and does some untimed rounds, which build the tables and warm the processor. Then it goes through
// every method and number of threads, several times over. As they take turns, a machine that drifts
// slows them alike, and the drift shows in each one's spread.

#include "benchmark/standard_run.hpp"

#include <algorithm>
#include <cmath>
#include <list>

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
/// Holds all of a load's tables, so that no machine has to build one twice.
constexpr std::uint64_t load_memory_bytes = 512 << 20;

class StandardRun {
  public:
    explicit StandardRun(const BenchmarkOptions& options) : options_(options) {
        std::vector<int> threads =
            options.threads.empty() ? sweep_up_to(usable_cores()) : options.threads;
        for (int& wanted : threads) wanted = resolve_threads(wanted);
        stages_ = stages_of(threads);
    }

    /// False if stopped, as is `time`.
    bool warm_up(const Load& load) {
        const Job& job = jobs_.emplace_back(job_for_load(load, options_.kernel));
        const int threads = stages_.back().threads;
        const std::optional<Total> expected =
            count(Board(load.n), {.method = load.checked_by,
                                  .threads = threads,
                                  .on_progress = [&](const Progress&) { report(); },
                                  .stop = options_.stop})
                .total;
        if (!expected) return false;
        RoundTimer& timer = timers_.emplace_back(*job.executor, *expected);
        for (const Stage& stage : stages_) {
            Timing timing;
            timing.workload = workload_name;
            timing.n = load.n;
            timing.total = *expected;
            timing.method = load.method;
            timing.plan = load.plan;
            timing.kernel = job.kernel.name;
            timing.threads = stage.threads;
            series_.push_back({timing, timer, stage.share});
        }
        return lap(timer, threads, warm_up_share * options_.seconds).has_value();
    }

    bool time() {
        shares_left_ = static_cast<double>(timers_.size()) * options_.runs;
        for (int run = 0; run < options_.runs; ++run) {
            // On a slow machine even single rounds overrun the time.
            if (run >= least_telling_runs && seconds_left() == 0) break;
            for (Series& series : series_) {
                const double due =
                    seconds_left() * series.share / std::max(shares_left_, series.share);
                const std::optional<Lap> done =
                    lap(series.timer, series.timing.threads,
                        std::max(due, shortest_run_share * options_.seconds));
                if (!done) return false;
                shares_left_ -= series.share;
                series.seconds.push_back(done->seconds_per_round);
                series.busy.push_back(done->busy);
            }
        }
        return true;
    }

    void add_timings_to(Benchmark& result) {
        for (Series& series : series_) {
            if (!series.busy.empty()) series.timing.busy = median_of(series.busy);
            add_timing(result, series.timing, series.seconds);
        }
    }

  private:
    /// The runs of one method on one number of threads.
    struct Series {
        Timing timing;
        RoundTimer& timer;
        double share;
        std::vector<double> seconds{};
        std::vector<double> busy{};
    };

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
        if (shares_left_ > 0 && seconds_left() > 0) progress.seconds_left = seconds_left();
        options_.on_progress(progress);
    }

    const BenchmarkOptions& options_;
    Stopwatch clock_;
    std::vector<Stage> stages_;
    std::list<Job> jobs_;
    std::list<RoundTimer> timers_;
    std::vector<Series> series_;
    double shares_left_ = 0;  ///< Zero until the timing begins.
    double next_report_seconds_ = 0;
};

}  // namespace

std::vector<int> sweep_up_to(int cores) {
    std::vector<int> sweep;
    for (int threads = 1; threads < cores; threads *= 2) sweep.push_back(threads);
    sweep.push_back(cores);
    return sweep;
}

std::vector<Stage> stages_of(std::vector<int> threads) {
    std::ranges::sort(threads);
    threads.erase(std::unique(threads.begin(), threads.end()), threads.end());
    const auto size = static_cast<double>(threads.size());
    const double share_of_end = 1 / std::min(size, 3.0);
    std::vector<Stage> stages;
    for (const int number : threads) {
        const bool is_end = number == threads.front() || number == threads.back();
        stages.push_back({number, is_end ? share_of_end : share_of_end / (size - 2)});
    }
    return stages;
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
    run.add_timings_to(result);
    return result;
}

}  // namespace bench

Benchmark standard_benchmark(const BenchmarkOptions& options) {
    return bench::run_workload(bench::standard_loads, options);
}

}  // namespace nqueens
