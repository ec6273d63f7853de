#pragma once

// Frozen: this is split-2 (docs/plans.md). Ledgers depend on every order and weight here.
//
// Join the ends of the even rows, and they are a ring of dark and light beads. A *bracelet* is all
// the sets that such a ring gives when it is turned or flipped. Sliding a colour's queens two rows
// up the board turns both rings of rows by one bead, so the cells that sliding makes equal all lie
// in the same four bracelets: of even rows, odd rows, even columns and odd columns.

#include <cstddef>
#include <vector>

#include "methods/split/frozen/splits.hpp"
#include "plan/frozen/unit.hpp"

namespace nqueens::split {

/// Smaller boards, and those with a closed square, have the units of split-1.
inline constexpr int least_size_with_bracelets = 4;

/// Sets of dark lines, in ascending order.
using Bracelet = std::vector<Lines>;

/// Bracelets from `first` up to `end`, by their ranks.
struct Block {
    int first = 0;
    int end = 0;

    [[nodiscard]] bool is_empty() const noexcept { return first == end; }
    friend bool operator==(const Block&, const Block&) = default;
};

/// Cells with a given number of queens on even rows and even columns, on the empty board.
struct RingSplit {
    RingSplit(int n, int queens);

    int board_size;
    int even_even_queens;
    Folding folding;
    /// Rows and columns have the same. A bracelet's *rank* is its place here.
    By<Parity, std::vector<Bracelet>> bracelets;
    By<Parity, std::vector<Block>> blocks;

    /// How many times the cells of four bracelets count: once for each image of the four under the
    /// board's symmetries if they are the greatest of those, and otherwise not at all.
    [[nodiscard]] int weight(By<Parity, int> rows, By<Parity, int> columns) const;

    /// How many bracelets of a kind, and how many blocks, go with even rows of this rank: always
    /// the first. The others weigh nothing.
    [[nodiscard]] int ranks_with(int even_rows, Parity parity) const noexcept;
    [[nodiscard]] int blocks_with(int even_rows, Parity parity) const noexcept;
};

/// A bracelet of each kind of rows, with some of each kind of columns.
struct RingBox {
    std::size_t split = 0;
    By<Parity, int> rows;
    By<Parity, Block> columns;
};

/// A unit, by its split, the ranks of its rows, and the numbers of its blocks of columns.
struct RingUnit {
    std::size_t split = 0;
    By<Parity, int> rows;
    By<Parity, int> blocks;
};

/// Numbers the units by split, then even rows from the greatest rank down, then blocks of even
/// columns, then blocks of odd columns, then odd rows.
class RingNumbering {
  public:
    explicit RingNumbering(int board_size);

    [[nodiscard]] const std::vector<RingSplit>& splits() const noexcept { return splits_; }
    [[nodiscard]] Unit units() const noexcept { return first_units_.back(); }
    [[nodiscard]] RingUnit at(Unit unit) const;
    [[nodiscard]] Unit number_of(const RingUnit& unit) const;
    [[nodiscard]] RingBox box_of(const RingUnit& unit) const;

  private:
    std::vector<RingSplit> splits_;
    /// For each split and rank of even rows, and then the end.
    std::vector<Unit> first_units_{0};
    std::vector<std::size_t> first_of_split_;  ///< Places in `first_units_`.
};

}  // namespace nqueens::split
