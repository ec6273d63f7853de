#pragma once

#include <span>

#include "nqueens/basics.hpp"
#include "run/dispatcher.hpp"

namespace nqueens {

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

}  // namespace nqueens
