#pragma once

// How a split is computed on this machine: which join each colour takes, and how the cells are cut
// into parts that fit the caches. It rests on estimates, and never changes a unit's value.

#include <vector>

#include "methods/split/frozen/splits.hpp"
#include "methods/split/join/colour_layout.hpp"
#include "methods/split/join/tuning.hpp"

namespace nqueens::split {

[[nodiscard]] inline double size_of(const Family& family) {
    return static_cast<double>(family.size());
}

struct Layout {
    /// A unit is cut into at least `least_parts` if it is long enough to be worth that.
    Layout(const OpenSquares& open, const Split& split, int tile_size, std::size_t lanes,
           int least_parts, const Tuning& tuning);

    By<Colour, ColourLayout> colours;
    int tile;  ///< How many row sets are joined at once.
    /// The colour with more queens, whose lists are dearer and whose cells are more often all zero.
    Colour heavy;
    /// The colours that are joined a whole tile at a time, the heavy one first.
    std::vector<Colour> tiled_colours;
    /// How many column sets of a parity make up a part.
    By<Parity, int> blocks;

    /// About how many processor cycles a cell takes.
    double cell_cycles = 0.6;
    /// What a thread needs to build a part's lists and join them, what the probes of one tile take,
    /// and what all the split's lists take.
    double thread_bytes = 0, tile_bytes = 0, split_bytes = 0;

    /// About how many cycles one row set takes, with so many column sets of each parity.
    [[nodiscard]] double cycles(By<Parity, double> column_sets) const noexcept;
};

}  // namespace nqueens::split
