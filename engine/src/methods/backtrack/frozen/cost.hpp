#pragma once

#include "board/open_squares.hpp"

namespace nqueens::backtrack {

/// About how many processor cycles the backtracker takes on a board that it cannot fold. A new
/// shard chooses its method by this (count/frozen/shard_method.hpp): never change it.
[[nodiscard]] double expected_cycles(const OpenSquares& open);

}  // namespace nqueens::backtrack
