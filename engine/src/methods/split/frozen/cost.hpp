#pragma once

// Frozen: a new shard chooses its method by this model (docs/plans.md), so that shards from
// different releases merge. It describes the joins of release 1.0.0, and tests/pins holds it to its
// values.

#include <span>

#include "methods/split/join/sub_board.hpp"

namespace nqueens::split {

/// About how many placements one of these row sets has, on all column sets together.
[[nodiscard]] double mean_placements(const SubBoard& board, std::span<const Lines> row_sets);

/// About what share is peaceful of the pairs of placements with so many queens, on one colour.
[[nodiscard]] double peaceful_share(int board_size, int table_queens, int probe_queens);

/// About how many processor cycles the split takes on a board that it cannot fold.
[[nodiscard]] double expected_cycles(const OpenSquares& open);

}  // namespace nqueens::split
