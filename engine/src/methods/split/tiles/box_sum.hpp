#pragma once

#include "methods/split/join/joiner.hpp"
#include "methods/split/join/unit_cells.hpp"
#include "methods/split/tiles/layout.hpp"

namespace nqueens::split {

/// Consecutive sets of a family.
struct SetRange {
    int first = 0;
    int count = 0;
};

/// The cells of one part of a unit.
struct Box {
    const Split& split;
    const Layout& layout;
    int anchor = 0;
    SetRange odd_rows;
    By<Parity, SetRange> columns{};
};

/// A table is on the box's anchor. Probes serve every anchor, so they cover a whole tile and a
/// whole block, and may outrun the box.
[[nodiscard]] Scope scope_of(const Box& box, Colour colour, Role role);

/// The weighted sum of a box's cells. Throws CellOverflow.
template <class Cell>
[[nodiscard]] Total box_sum(const Box& box, Joiner& joiner);

/// Adds the cells of a box that is not folded to those of its unit. Throws CellOverflow.
template <class Cell>
void gather_box(const Box& box, Joiner& joiner, UnitCells<Cell>& unit);

}  // namespace nqueens::split
