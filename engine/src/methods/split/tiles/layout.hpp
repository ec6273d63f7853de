#pragma once

// How a split is computed on this machine: which join each colour takes, and how the cells are cut
// into parts that fit the caches. It rests on estimates, and never changes a unit's value.

#include <vector>

#include "methods/split/frozen/splits.hpp"
#include "methods/split/join/colour_layout.hpp"
#include "methods/split/join/tuning.hpp"

namespace nqueens::split {

class Layout {
  public:
    /// `tile` row sets are joined at once, and a unit is cut into at least `least_parts` if it is
    /// long enough to be worth that.
    Layout(const OpenSquares& open, const Split& split, int tile, std::size_t lanes,
           int least_parts, const Tuning& tuning);

    [[nodiscard]] const ColourLayout& colour(Colour colour) const noexcept {
        return colours_[colour];
    }
    [[nodiscard]] int tile() const noexcept { return tile_; }
    /// The colour with more queens, whose lists are dearer and whose cells are more often all zero.
    [[nodiscard]] Colour heavy() const noexcept;
    /// The colours that are joined a whole tile at a time, the heavy one first.
    [[nodiscard]] std::vector<Colour> tiled_colours() const;
    /// How many column sets of a parity make up a part.
    [[nodiscard]] int block(Parity parity) const noexcept { return blocks_[parity]; }

    /// About how many processor cycles one row set takes, with so many column sets of each parity.
    [[nodiscard]] double cycles(By<Parity, double> column_sets) const noexcept;

    /// What a thread needs to build a part's tables and join them, and what the tables then take.
    [[nodiscard]] double thread_bytes() const noexcept;
    [[nodiscard]] double probe_bytes(Colour colour, double row_sets,
                                     double column_sets) const noexcept;
    [[nodiscard]] double table_bytes(Colour colour, double column_sets) const noexcept;

  private:
    void choose_blocks(const Split& split, int least_parts, const Tuning& tuning);

    int tile_;
    bool slides_;
    /// How many row sets' cells are computed for each that the plan lists.
    By<Colour, double> row_sets_each_{1, 1};
    By<Colour, ColourLayout> colours_;
    By<Parity, double> mean_sets_{};  ///< The column sets of a typical unit.
    By<Parity, int> blocks_{};
};

}  // namespace nqueens::split
