#pragma once

// How a split is computed on this machine: which join each colour takes, and how the cells are cut
// into parts that fit the caches. It rests on estimates, and never changes a unit's value.

#include <cstdint>
#include <optional>
#include <vector>

#include "methods/split/frozen/splits.hpp"
#include "methods/split/join/sub_board.hpp"

namespace nqueens::split {

/// A count keeps these defaults. Tests lower them, to reach on small boards the paths of large
/// ones.
struct Tuning {
    enum class Join { best, keyed, lanes };

    bool fold = true;
    Join join = Join::best;
    /// The diagonals in the lane join's key, if not those that are worth it.
    std::optional<int> lane_key_size = std::nullopt;
    /// A narrow cell above this is an overflow.
    std::uint64_t narrow_cell_limit = UINT16_MAX;
    /// A part's share of a table or of a tile's probes, and of its cells.
    double most_placements = 1e6;
    double most_cells = 4e6;
};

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
};

class Layout {
  public:
    /// `tile` row sets are joined at once, and a unit is cut into at least `least_parts` if it is
    /// long enough to be worth that.
    Layout(const OpenSquares& open, const Split& split, int tile, bool has_lanes, int least_parts,
           const Tuning& tuning);

    [[nodiscard]] const ColourLayout& colour(Colour colour) const noexcept {
        return colours_[colour];
    }
    /// The colour with more queens, whose lists are dearer and whose cells are more often all zero.
    [[nodiscard]] Colour heavy() const noexcept;
    /// The colours that are joined a whole tile at a time, the heavy one first.
    [[nodiscard]] std::vector<Colour> tiled_colours() const;
    /// How many column sets of a parity make up a part.
    [[nodiscard]] int block(Parity parity) const noexcept { return blocks_[parity]; }
    /// The mean number of placements in a part's table.
    [[nodiscard]] double table_size(Colour colour) const noexcept;

    /// About how many processor cycles one row set takes, with so many column sets of each parity.
    [[nodiscard]] double cycles(By<Parity, double> column_sets) const noexcept;

    /// The same for making the lists of one set of even rows, or of odd rows.
    [[nodiscard]] double listing_cycles(Parity row_parity,
                                        By<Parity, double> column_sets) const noexcept;

    /// What a thread needs to build a part's tables and join them, and what the tables then take.
    [[nodiscard]] double thread_bytes() const noexcept;
    [[nodiscard]] double probe_bytes(Colour colour, double row_sets,
                                     double column_sets) const noexcept;
    [[nodiscard]] double table_bytes(Colour colour, double column_sets) const noexcept;

  private:
    [[nodiscard]] double lane_cycles(Colour colour, By<Parity, double> column_sets) const noexcept;
    [[nodiscard]] double keyed_cycles(Colour colour, By<Parity, double> column_sets) const noexcept;
    void choose_lane_key(Colour colour, const Tuning& tuning);
    void choose_blocks(const Split& split, int least_parts, const Tuning& tuning);

    int tile_;
    bool slides_;
    By<Colour, ColourLayout> colours_;
    By<Colour, double> peaceful_share_{};  ///< Of a colour's pairs.
    By<Parity, double> mean_sets_{};       ///< The column sets of a typical unit.
    By<Parity, int> blocks_{};
};

/// About how many processor cycles the split takes on a board that it cannot fold. A new
/// shard chooses its method by this, so tests/pins holds the cost model to its released values.
[[nodiscard]] double expected_cycles(const OpenSquares& open);

}  // namespace nqueens::split
