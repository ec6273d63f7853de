#pragma once

#include "methods/turns/turn_search.hpp"
#include "plan/plan.hpp"

namespace nqueens {

/// The plan that counts the solutions that a turn leaves unchanged. It is not in the table of
/// plans, as it answers another question. Throws Error if `turn` is a reflection.
[[nodiscard]] const Plan& plan_for_turn(Symmetry turn);

}  // namespace nqueens
