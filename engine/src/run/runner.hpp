#pragma once

#include "run/dispatcher.hpp"

namespace nqueens {

/// Computes the units of `stream`, each part as a oneTBB task. Returns whether it got through all
/// of them: after a stop, `on_unit` has heard of whole units only. Running out of memory is an
/// Error.
[[nodiscard]] bool run_units(const Executor& plan, UnitStream stream, int threads,
                             const std::stop_token& stop);

/// A `next_unit` that gives all the plan's units, in the order that the plan suggests.
[[nodiscard]] std::function<std::optional<Unit>()> every_unit(const Executor& plan);

}  // namespace nqueens
