#pragma once

// What an executor knows of one colour of a split before it lists anything, and how it will join
// it.

#include "methods/split/join/sub_board.hpp"
#include "methods/split/join/tuning.hpp"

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
    int key_size = 0;  ///< Of the keyed join.
    /// About how many processor cycles the join takes for a cell.
    double cycles = 0;

    /// Sets `by_lanes` and `cycles`. `lanes` is the kernel's, and 0 if it has no lane join.
    void choose_join(std::size_t lanes, Tuning::Join wanted);
    /// What one row set on one column set takes, in a table and among the probes.
    [[nodiscard]] double table_list_bytes() const noexcept;
    [[nodiscard]] double probe_list_bytes() const noexcept;
};

/// The sum of the squared distances of the lines from the board's centre, in half squares.
[[nodiscard]] int moment_of(Lines set, Parity parity, int board_size) noexcept;

}  // namespace nqueens::split
