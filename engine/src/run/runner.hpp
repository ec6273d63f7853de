#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <utility>

#include "nqueens/basics.hpp"
#include "plan/executor.hpp"
#include "run/halt.hpp"

namespace nqueens {

/// Where a run's units come from and where their results go. `next_unit` is never called by two
/// threads at once, and neither is `on_unit`, but it may run beside that and so may wait for it.
/// What these or `on_weight` throw ends the run.
struct UnitStream {
    /// The next unit to compute, never the same twice. Not called again after it gives nothing.
    std::function<std::optional<Unit>()> next_unit;
    /// Told of each unit once all its parts are done.
    std::function<void(const UnitResult&)> on_unit;
    /// Told of the weight of each part that is done, under no lock. May be empty.
    std::function<void(double weight)> on_weight{};
};

/// All the state that a run's threads share: it cuts units into tasks and adds up their parts.
/// It starts no thread itself, so any threads can drive it.
class Dispatcher {
  public:
    /// A part of a unit, or with no unit one of the plan's preparations.
    struct Task {
        std::optional<Unit> unit;
        std::uint64_t index = 0;
        std::uint64_t parts = 1;
    };

    Dispatcher(const Executor& plan, UnitStream stream, const std::stop_token& stop)
        : plan_(plan), stream_(std::move(stream)), halt_(stop) {}

    /// Gives nothing once the work has run out, or the run has stopped or failed.
    [[nodiscard]] std::optional<Task> take() noexcept;
    void run(const Task& task) noexcept;

    /// After the last task: whether every unit of the stream was computed. Rethrows a failure.
    [[nodiscard]] bool finish();

  private:
    struct OpenUnit {
        UnitResult sum;
        std::uint64_t parts_done = 0;
    };

    std::optional<Task> next_task();
    void record(const UnitResult& part, std::uint64_t parts);

    const Executor& plan_;
    UnitStream stream_;
    Halt halt_;

    std::mutex taking_;
    std::optional<Task> upcoming_;
    std::uint64_t prepared_ = 0;
    bool exhausted_ = false;

    std::mutex recording_;
    std::map<Unit, OpenUnit> open_units_;
};

struct UnitsRun {
    /// Whether it got through all the units. After a stop, `on_unit` has heard of whole ones only.
    bool is_whole;
    int threads;  ///< How many there were.
};

/// Computes the units of `stream`, each part as a oneTBB task. Running out of memory is an Error.
UnitsRun run_units(const Executor& plan, UnitStream stream, int threads,
                   const std::stop_token& stop);

/// A `next_unit` that gives all the plan's units, in the order that the plan suggests.
[[nodiscard]] std::function<std::optional<Unit>()> every_unit(const Executor& plan);

struct RunOptions {
    int threads = 1;
    std::stop_token stop{};
    std::function<void(const Progress&)> on_progress{};
    /// Only these, in this order. Empty takes all the plan's.
    std::span<const Unit> units{};
};

/// Computes every unit, tells `on_unit` of each in turn, and gives their sum. Throws Stopped.
Total run_plan(const Executor& plan, const RunOptions& options,
               const std::function<void(const UnitResult&)>& on_unit = {});

struct Sampled {
    double cpu_seconds = 0;
    /// Two standard errors, as a share of `cpu_seconds`.
    double uncertainty = 0;
};

/// The processor time that the whole plan is expected to take, from timing a sample of its parts on
/// the calling thread: for `budget_seconds`, or longer while it is still unsure.
/// Throws Stopped.
[[nodiscard]] Sampled sample_cpu_seconds(const Executor& plan, double budget_seconds,
                                         const std::stop_token& stop);

}  // namespace nqueens
