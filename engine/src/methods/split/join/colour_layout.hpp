#pragma once

// What an executor knows of one colour of a split before it lists anything, and how it will join
// it. This is the split's cost model: it steers the work, and never changes a unit's value.

#include "methods/split/join/sub_board.hpp"
#include "methods/split/join/tuning.hpp"

namespace nqueens::split {

/// A join has two sides, each with the placements of one of a colour's two sub-boards.
enum class Role { table, probes };

/// Where one side of a join gets its placements.
struct Source {
    /// `row_sets` are the sub-board's own in the split, and each has so many `column_sets`.
    Source(const SubBoard& sub_board, std::span<const Lines> row_sets, double column_sets);

    SubBoard board;
    int queens;
    double depth;  ///< About how many placements a list has: one row set on one column set.

    /// About how many processor cycles it takes to list one row set on so many column sets.
    [[nodiscard]] double listing_cycles(double column_sets) const noexcept;
};

struct ColourLayout {
    /// Chooses the join. `lanes` is the kernel's, and 0 if it has no lane join.
    ColourLayout(const Source& of_table, const Source& of_probes, std::size_t lanes,
                 Tuning::Join wanted);

    Source table, probes;
    bool by_lanes = false;
    int key_size = 0;  ///< Of the keyed join.
    /// About how many processor cycles the join takes for a cell.
    double cycles = 0;

    [[nodiscard]] const Source& source(Role role) const noexcept {
        return role == Role::table ? table : probes;
    }
    [[nodiscard]] int queens() const noexcept { return table.queens + probes.queens; }
    /// What a list takes, in a table and among the probes.
    [[nodiscard]] double table_list_bytes() const noexcept;
    [[nodiscard]] double probe_list_bytes() const noexcept;
};

}  // namespace nqueens::split
