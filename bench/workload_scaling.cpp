// Times each bundle of the standard run's rounds on one thread, and replays the times on many
// simulated cores, in runs as long as the standard run would give them there. Starting threads and
// handing out bundles are serial. Caches, memory bandwidth and clock speeds are taken to stay as
// for one thread.
//
// Usage: nqueens_workload_scaling CORES

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <numeric>
#include <queue>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "benchmark/rounds.hpp"
#include "benchmark/standard_run.hpp"

namespace nqueens::bench {
namespace {

/// Both are assumptions, meant to be pessimistic.
constexpr double hand_out_seconds = 5e-6;
constexpr double thread_start_seconds = 100e-6;

std::vector<double> time_bundles(const Rounds& rounds) {
    std::vector<double> seconds(rounds.bundles());
    // The first round builds the tables, and the second overwrites its times.
    for (Unit unit = 0; unit < 2 * rounds.bundles(); ++unit) {
        const double start = thread_cpu_seconds();
        static_cast<void>(rounds.value(unit, 0, {}));
        seconds[unit % rounds.bundles()] = thread_cpu_seconds() - start;
    }
    return seconds;
}

/// The share of the cores' time that goes into bundles.
double replay(const std::vector<double>& bundles, int cores, double seconds) {
    std::priority_queue<double, std::vector<double>, std::greater<>> free_at;
    for (int core = 0; core < cores; ++core) free_at.push(core * thread_start_seconds);
    double now = 0;
    double end = 0;
    double work = 0;
    while (now < seconds) {
        for (const double bundle : bundles) {
            now = std::max(now, free_at.top()) + hand_out_seconds;
            free_at.pop();
            free_at.push(now + bundle);
            end = std::max(end, now + bundle);
            work += bundle;
        }
    }
    return work / (end * cores);
}

void report(int cores) {
    const BenchmarkOptions standard;
    // The checking counts and the warm-up take a little of the time.
    const double seconds = 0.9 * standard.seconds / static_cast<double>(sweep_up_to(cores).size()) /
                           static_cast<double>(standard_loads.size()) / standard.runs;
    for (const Load& load : standard_loads) {
        const Job job = job_for_load(load, "");
        const std::vector<double> bundles = time_bundles(Rounds(*job.executor));
        fmt::print("{}, N = {}: a round is {:.0f} ms in {} bundles, the longest {:.1f} ms; ",
                   load.plan, load.n, 1000 * std::reduce(bundles.begin(), bundles.end()),
                   bundles.size(), 1000 * std::ranges::max(bundles));
        fmt::print("{} cores are {:.1f}% busy over {:.1f} s\n", cores,
                   100 * replay(bundles, cores, seconds), seconds);
    }
}

}  // namespace
}  // namespace nqueens::bench

int main(int argc, char** argv) try {
    const int cores = argc == 2 ? std::stoi(argv[1]) : 0;
    if (cores < 1) throw std::invalid_argument("usage: nqueens_workload_scaling CORES");
    nqueens::bench::report(cores);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
