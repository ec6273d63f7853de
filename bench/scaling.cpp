// Times every task of a count on one thread, then replays the times on many simulated cores and in
// shards. Making the plan and handing out tasks are serial, and a task that asks for a table waits
// until it is built. Caches, memory bandwidth and clock speeds are taken to
// stay as they are for one thread.
//
// Usage: nqueens_scaling N PLAN CORES

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <queue>
#include <utility>
#include <vector>

#include "base/clock.hpp"
#include "count/job.hpp"
#include "methods/split/join/join_executor.hpp"
#include "run/runner.hpp"

namespace nqueens {
namespace {

/// A table, and how far into a task it was given out.
using Uses = std::vector<std::pair<const void*, double>>;

struct TimedTask {
    Dispatcher::Task task;
    double taking_seconds;
    double running_seconds;
    Uses tables;
};

std::vector<TimedTask> time_tasks(const Executor& plan) {
    Dispatcher dispatcher(plan, {every_unit(plan), [](const UnitResult&) {}}, {});
    std::vector<TimedTask> tasks;
    Uses tables;
    Stopwatch clock;
    if (const auto* const joining = dynamic_cast<const split::JoinExecutor*>(&plan)) {
        joining->cache().on_get = [&](const void* table) {
            tables.emplace_back(table, clock.seconds());
        };
    }
    for (;;) {
        clock = {};
        const std::optional<Dispatcher::Task> task = dispatcher.take();
        const double taking = std::exchange(clock, {}).seconds();
        if (!task) return tasks;
        dispatcher.run(*task);
        tasks.push_back({*task, taking, clock.seconds(), std::exchange(tables, {})});
    }
}

double replay(const std::vector<TimedTask>& tasks, int cores) {
    std::priority_queue<double, std::vector<double>, std::greater<>> free_at(
        {}, std::vector<double>(cores));
    std::map<const void*, double> ready_at;
    double dispatcher_free_at = 0;
    double end = 0;
    for (const auto& [task, taking, running, tables] : tasks) {
        dispatcher_free_at = std::max(dispatcher_free_at, free_at.top()) + taking;
        free_at.pop();
        double start = dispatcher_free_at;
        for (const auto& [table, after] : tables) {
            // The first task to ask is the one that builds it.
            start = std::max(start, ready_at.emplace(table, start + after).first->second - after);
        }
        const double done = start + running;
        free_at.push(done);
        end = std::max(end, done);
    }
    return end;
}

void report(int n, const std::string& plan, int cores) {
    const Stopwatch clock;
    const Job job = make_job(Board(n), {.threads = cores, .plan = plan});
    const double planning = clock.seconds();
    const std::vector<TimedTask> tasks = time_tasks(*job.executor);

    std::vector<double> shards(cores);
    double in_units = 0;
    for (const TimedTask& timed : tasks) {
        if (!timed.task.unit) continue;
        shards[*timed.task.unit % cores] += timed.running_seconds;
        in_units += timed.running_seconds;
    }
    const double one = planning + replay(tasks, 1);
    const double many = planning + replay(tasks, cores);
    const auto [least, most] = std::ranges::minmax(shards);
    fmt::print("N = {}, {}: {} units, {} tasks, {:.2f} ms to plan\n", n, plan,
               job.executor->units(), tasks.size(), 1000 * planning);
    fmt::print("1 core {:.3f} s, {} cores {:.4f} s: efficiency {:.1f}%\n", one, cores, many,
               100 * one / many / cores);
    fmt::print("{} shards: {:.3f} to {:.3f} of the mean\n", cores, least * cores / in_units,
               most * cores / in_units);
}

}  // namespace
}  // namespace nqueens

int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() != 3) {
        throw std::invalid_argument("usage: nqueens_scaling N PLAN CORES");
    }
    nqueens::report(std::stoi(words[0]), words[1], std::stoi(words[2]));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
