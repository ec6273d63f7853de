#pragma once

// A colour's *matrix* has a row for each shape of rows in a box, and in it a cell for each shape of
// columns. Either join fills it, a meeting at a time.

#include "methods/split/join/workspace.hpp"
#include "methods/split/rings/ring_tables.hpp"

namespace nqueens::split {

/// A matrix of zeros, in the workspace.
template <class Cell>
[[nodiscard]] Cell* empty_matrix(const RingTables& tables, Colour colour, Workspace& workspace) {
    return zeroed_cells<Cell>(tables.rows.places * tables.columns.places, colour, workspace);
}

/// Adds to `matrix` what one meeting counts. Where the lane join overflows, it leaves
/// the greatest value in the cell and does not say so.
template <class Cell>
Joined join_meeting(const RingContext& context, const RingTables& tables, Meeting meeting,
                    Cell* matrix, Workspace& workspace, const std::stop_token& stop);

}  // namespace nqueens::split
