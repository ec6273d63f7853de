#pragma once

#include "plan/plan.hpp"

namespace nqueens {

/// Counts by the fewest-choices search.
extern const Plan sparse_1;

}  // namespace nqueens
