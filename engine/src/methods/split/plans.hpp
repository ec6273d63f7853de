#pragma once

// The colour split (docs/methods.md). frozen/ defines its plans, join/ counts the peaceful pairs of
// two lists of placements, and with those joins tiles/ computes split-1, and rings/ split-2.

#include "plan/plan.hpp"

namespace nqueens::split {

/// About how many processor cycles a count takes, on a board with a closed square.
[[nodiscard]] double expected_cycles(const OpenSquares& open);

extern const Plan split_1;
extern const Plan split_2;
/// For empty boards, by opencl/.
extern const Plan split_2_on_devices;

}  // namespace nqueens::split
