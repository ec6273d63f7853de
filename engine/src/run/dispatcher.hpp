#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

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

}  // namespace nqueens
