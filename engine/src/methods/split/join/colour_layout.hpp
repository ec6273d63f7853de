#pragma once

// What an executor knows of one colour of a split before it lists anything, and how it will join
// it.

#include <span>

#include "methods/split/join/sub_board.hpp"

namespace nqueens::split {

struct ColourLayout {
    SubBoard table_board;
    SubBoard probe_board;
    int table_queens = 0;
    int probe_queens = 0;
    /// The mean number of placements on one row set and one column set.
    double table_depth = 0;
    double probe_depth = 0;
    /// How many row sets' cells are computed for each that the plan lists.
    double row_sets_each = 1;
    bool by_lanes = false;
    Diagonals lane_key = 0;
    int key_size = 0;  ///< Of the keyed join.
};

/// About how many placements one of these row sets has, on all column sets together.
[[nodiscard]] double mean_placements(const SubBoard& board, std::span<const Lines> row_sets);

/// The diagonal with the most pairs of open squares, one on each sub-board, other than `taken`.
[[nodiscard]] Diagonals busiest_diagonal(const ColourLayout& c, Diagonals taken);

/// About what share of the pairs of a table and its probes are peaceful.
[[nodiscard]] double peaceful_share(const ColourLayout& c);

/// Whether an empty board has so many peaceful pairs that the lane join is the faster, with so many
/// lanes to a vector.
[[nodiscard]] bool suits_lanes(const ColourLayout& c, std::size_t lanes) noexcept;

/// The sum of the squared distances of the lines from the board's centre, in half squares.
[[nodiscard]] int moment_of(Lines set, Parity parity, int board_size) noexcept;

}  // namespace nqueens::split
