// Times every task of a count on one thread, then replays the times on many simulated cores and in
// shards. Making the plan and handing out tasks are serial, and a part waits for its own probes.
// Caches, memory bandwidth and clock speeds are taken to stay as they are for one thread.
//
// Usage: nqueens_scaling N backtrack|split CORES

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <queue>
#include <vector>

#include "base/clock.hpp"
#include "count/job.hpp"
#include "methods/split/tiles/tile_executor.hpp"
#include "run/runner.hpp"

namespace nqueens {
namespace {

struct TimedTask {
    Dispatcher::Task task;
    double taking_seconds;
    double running_seconds;
};

std::vector<TimedTask> time_tasks(const Executor& plan) {
    Dispatcher dispatcher(plan, {every_unit(plan), [](const UnitResult&) {}}, {});
    std::vector<TimedTask> tasks;
    for (;;) {
        const Stopwatch clock;
        const std::optional<Dispatcher::Task> task = dispatcher.take();
        const double taken = clock.seconds();
        if (!task) return tasks;
        dispatcher.run(*task);
        tasks.push_back({*task, taken, clock.seconds() - taken});
    }
}

/// Names the probes that a task builds or reads.
std::pair<std::size_t, int> probes_of(const Executor& plan, const Dispatcher::Task& task) {
    const auto* const split_plan = dynamic_cast<const split::TileExecutor*>(&plan);
    if (split_plan == nullptr) return {};
    const split::Tile tile =
        task.unit ? split_plan->tile_of(*task.unit) : split_plan->prepared_tile(task.index);
    return {tile.split, tile.index};
}

double replay(const Executor& plan, const std::vector<TimedTask>& tasks, int cores) {
    std::priority_queue<double, std::vector<double>, std::greater<>> free_at(
        {}, std::vector<double>(cores));
    std::map<std::pair<std::size_t, int>, double> ready_at;
    double dispatcher_free_at = 0;
    double end = 0;
    for (const auto& [task, taking, running] : tasks) {
        dispatcher_free_at = std::max(dispatcher_free_at, free_at.top()) + taking;
        free_at.pop();
        double& ready = ready_at[probes_of(plan, task)];
        const double done = std::max(dispatcher_free_at, task.unit ? ready : 0) + running;
        if (!task.unit) ready = std::max(ready, done);
        free_at.push(done);
        end = std::max(end, done);
    }
    return end;
}

void report(int n, Method method, int cores) {
    const Stopwatch clock;
    const Job job = make_job(Board(n), {.method = method, .threads = cores});
    const double planning = clock.seconds();
    const std::vector<TimedTask> tasks = time_tasks(*job.executor);

    std::vector<double> shards(cores);
    double in_units = 0;
    for (const TimedTask& timed : tasks) {
        if (!timed.task.unit) continue;
        shards[*timed.task.unit % cores] += timed.running_seconds;
        in_units += timed.running_seconds;
    }
    const double one = planning + replay(*job.executor, tasks, 1);
    const double many = planning + replay(*job.executor, tasks, cores);
    const auto [least, most] = std::ranges::minmax(shards);
    fmt::print("N = {}, {}: {} units, {} tasks, {:.2f} ms to plan\n", n, to_string(method),
               job.executor->units(), tasks.size(), 1000 * planning);
    fmt::print("1 core {:.3f} s, {} cores {:.4f} s: efficiency {:.1f}%\n", one, cores, many,
               100 * one / many / cores);
    fmt::print("{} shards: {:.3f} to {:.3f} of the mean\n", cores, least * cores / in_units,
               most * cores / in_units);
}

}  // namespace
}  // namespace nqueens

int main(int argc, char** argv) try {
    using nqueens::Method;
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() != 3 || (words[1] != "backtrack" && words[1] != "split")) {
        throw std::invalid_argument("usage: nqueens_scaling N backtrack|split CORES");
    }
    nqueens::report(std::stoi(words[0]), words[1] == "split" ? Method::split : Method::backtrack,
                    std::stoi(words[2]));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
