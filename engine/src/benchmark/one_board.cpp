// The benchmark of one board. The numbers of threads take turns, so that a machine that drifts
// slows them alike.

#include <fmt/format.h>

#include "base/clock.hpp"
#include "benchmark/timing.hpp"
#include "nqueens/count.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {

Benchmark benchmark(int n, const BenchmarkOptions& options) {
    Benchmark result = bench::begin_benchmark(options);
    const std::vector<int> sweep =
        options.threads.empty() ? std::vector{usable_cores()} : options.threads;
    const std::size_t untimed = sweep.size() * options.warmup;
    const std::size_t counts = untimed + sweep.size() * options.runs;
    std::size_t done = 0;

    const Stopwatch clock;
    CountOptions counting{.method = options.method,
                          .kernel = options.kernel,
                          .stop = options.stop,
                          .plan = options.plan,
                          .device = options.device};
    const auto report = [&](const Progress& current) {
        const double fraction =
            (static_cast<double>(done) + current.fraction) / static_cast<double>(counts);
        Progress progress{fraction, clock.seconds(), std::nullopt};
        // The pace is known once every number of threads has had a turn, or is having it.
        const bool has_pace = current.fraction > 0 && current.seconds_left;
        if (done >= sweep.size() || (done + 1 == sweep.size() && has_pace)) {
            progress.seconds_left = progress.elapsed_seconds * (1 - fraction) / fraction;
        } else if (constexpr double hour = 3600; current.seconds_left > hour) {
            // A wait this long is worth telling of by these threads' turns alone.
            progress.seconds_left = *current.seconds_left * (options.warmup + options.runs);
        }
        options.on_progress(progress);
    };
    if (options.on_progress) counting.on_progress = report;

    std::vector<Timing> timings(sweep.size());
    std::vector<std::vector<double>> seconds(sweep.size());
    for (; done < counts; ++done) {
        const std::size_t turn = done % sweep.size();
        counting.threads = sweep[turn];
        const CountResult run = count(Board(n), counting);
        if (!run.total || !run.signature) break;
        if (done > 0 && (run.total != timings[0].total || run.signature != timings[0].signature)) {
            bench::throw_faulty(fmt::format("two runs of N = {} disagree", n));
        }
        timings[turn] = {.n = n,
                         .total = *run.total,
                         .method = run.method,
                         .plan = run.plan,
                         .kernel = run.kernel,
                         .signature = *run.signature,
                         .threads = run.threads,
                         .device = run.device};
        if (done >= untimed) seconds[turn].push_back(run.seconds);
    }
    result.is_finished = done == counts;
    for (std::size_t turn = 0; turn < sweep.size(); ++turn) {
        bench::add_timing(result, timings[turn], seconds[turn]);
    }
    return result;
}

}  // namespace nqueens
