#pragma once

// A diagonal has one colour, so dark and light queens meet only through rows and columns. Choose
// the even rows, odd rows, even columns and odd columns that hold dark queens: that is a cell, and
// its solutions number (dark placements) * (light placements). This file says which cells there
// are, and how often each counts once the board's symmetries have folded the others onto it.
//
// Frozen: this is split-1 (docs/plans.md, "Splits"). Ledgers depend on every rank, order and weight
// here, however much one looks like tuning.

#include <vector>

#include "board/open_squares.hpp"
#include "methods/split/frozen/line_sets.hpp"

namespace nqueens::split {

enum class Folding {
    none,
    odd_size,   ///< The mirrors keep the colours.
    even_size,  ///< The mirrors swap the colours, and so this split with another. Rows slide.
    balanced,   ///< The mirrors swap the colours, which have as many queens each.
};

/// The dark lines among the even rows, and among the odd.
using RowSet = By<Parity, Lines>;

/// Cells with a given number of queens on even rows and even columns.
/// A set of even rows is an *anchor*: its rank bounds the other three sets.
struct Split {
    int even_even_queens = 0;
    int even_lines = 0;
    Folding folding = Folding::none;
    By<Parity, Family> rows;
    By<Parity, Family> columns;

    /// How many sets of odd rows, or of columns, go with an anchor: always a family's first.
    [[nodiscard]] int odd_rows_with(int anchor) const noexcept;
    [[nodiscard]] int columns_with(int anchor, Parity parity) const noexcept;

    /// Diagonals depend only on distances, so sliding the dark rows up or down the board keeps the
    /// dark placements. Only rows that touch an edge are then listed, and each such row set's dark
    /// cells meet the light cells of all its places.
    [[nodiscard]] bool slides() const noexcept { return folding == Folding::even_size; }
    /// Each place is turned over if that is what keeps the anchor on even rows.
    [[nodiscard]] std::vector<RowSet> places_of(int anchor, int odd_rows) const;

    /// A cell counts `row_weight * mirror_weight` times, and twice that if both its column sets are
    /// `below` the anchor.
    [[nodiscard]] int row_weight(int anchor, int odd_rows) const noexcept;
    [[nodiscard]] int mirror_weight(int even_columns) const noexcept;
    [[nodiscard]] bool is_below(int anchor, Parity parity, int column_set) const noexcept;
};

/// The sum-of-squares law. The moments of the rows and columns of one colour's queens add up to
/// that of their diagonals, and distinct diagonals cannot all be near the centre.
[[nodiscard]] constexpr int least_moment(int queens) noexcept {
    return 4 * queens * (queens * queens - 1) / 3;
}

/// The numbers of queens on even rows and even columns that the law allows, least lopsided first.
/// Where a mirror swaps the colours, folding keeps only those with no fewer dark queens than light.
[[nodiscard]] std::vector<int> lawful_even_even_queens(int n, bool fold);

/// How a split of the empty board is folded.
[[nodiscard]] Folding folding_of(int n, int even_even_queens) noexcept;

/// The splits of a board that can hold a solution, in that order. Only an empty board is folded.
[[nodiscard]] std::vector<Split> splits_of(const OpenSquares& open);

}  // namespace nqueens::split
