#pragma once

// The colour split (docs/methods.md). frozen/ defines its plans, join/ counts the peaceful pairs of
// two lists of placements, and tiles/ computes split-1 with those joins.

#include "plan/plan.hpp"

namespace nqueens::split {

extern const Plan split_1;

}  // namespace nqueens::split
