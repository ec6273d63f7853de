#pragma once

// How a split of split-2 is computed on this machine: which join each colour takes, and in what
// pieces. It rests on estimates, and never changes a unit's value.

#include <vector>

#include "methods/split/join/colour_layout.hpp"
#include "methods/split/rings/ring_boxes.hpp"

namespace nqueens::split {

struct RingColour : ColourLayout {
    /// The lines that the table is on. The probes are on the others.
    Parity table_row_parity = even, table_column_parity = even;
    /// The most row sets in one table, and in one lot of probes.
    std::size_t table_rows = 1, probe_rows = 1;
};

struct RingLayout {
    /// `lanes` is the kernel's, and 0 if it has no lane join.
    RingLayout(const RingSplit& split, std::size_t lanes, const Tuning& tuning);

    By<Colour, RingColour> colours;
    /// The colour with more queens, whose cells are more often all zero.
    Colour heavy;
    /// The plan's blocks, cut finer where their lists would be too long. A part is two of these.
    By<Parity, std::vector<Block>> strips;
    /// The most sets in a bracelet, and in a strip.
    By<Parity, double> most_rows, most_columns;

    /// About how many processor cycles each cell of a box takes, joined or not.
    double cycles = 0;
    /// What a thread needs, with the lists in its hands, and what all the split's lists take.
    double thread_bytes = 0, split_bytes = 0;
    /// The probes of one bracelet of rows on one block of columns.
    double probe_bytes = 0;
};

}  // namespace nqueens::split
