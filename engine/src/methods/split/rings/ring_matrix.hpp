#pragma once

// A colour's *matrix* has a row for each shape of rows in a box, and in it a cell for each shape of
// columns. Either join fills it, a meeting at a time.

#include "methods/split/join/joiner.hpp"
#include "methods/split/rings/ring_layout.hpp"
#include "methods/split/rings/shapes.hpp"

namespace nqueens::split {

/// Some cells of a unit: its rows, with one strip of each kind of columns.
struct RingPart {
    const RingSplit& split;
    const RingLayout& layout;
    RingBox box;
    By<Parity, Block> strips{};  ///< The box's columns may end before these do.
};

/// Consecutive row sets of a Side that are joined at once, and are alike as to the edge.
struct Lot {
    std::size_t first;
    std::size_t count;
    bool edge;
};

/// One join: some of the table's rows with some of the probes', on all the box's columns.
using Meeting = By<Role, Lot>;

struct RingMatrix {
    RingMatrix(const RingPart& part, Colour colour);

    const RingColour& layout;
    const Axis rows, columns;

    [[nodiscard]] std::size_t cells() const noexcept { return rows.places * columns.places; }
    [[nodiscard]] std::vector<Meeting> meetings() const;
    [[nodiscard]] Scope scope_of(Meeting meeting, Role role) const;

    /// Adds to `cells` what one meeting counts, and gives false if that is known to be nothing. The
    /// keyed join throws CellOverflow, and the lane join leaves the greatest value in the cell.
    template <class Cell>
    bool join(Meeting meeting, Cell* cells, Joiner& joiner) const;
};

}  // namespace nqueens::split
