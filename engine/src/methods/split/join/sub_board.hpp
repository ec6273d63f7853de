#pragma once

// Sort a board's squares by whether their row is even or odd, and their column too, and you have
// four sub-boards of about half the size. A *placement* is some peaceful queens on one sub-board,
// one in each of some chosen rows. Other sub-boards care only which diagonals it takes.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "board/open_squares.hpp"
#include "methods/split/frozen/line_sets.hpp"

namespace nqueens::split {

/// Diagonals of one colour: the rising ones in the low half, the falling ones in the high half.
using Diagonals = std::uint64_t;

/// The diagonals of a colour in order from the centre of the board, where they are busiest.
/// `rank` is below twice the board's size.
[[nodiscard]] constexpr Diagonals central_diagonal(int board_size, int rank) noexcept {
    const int out = rank / 4, middle = board_size / 2;
    const bool is_above = (rank / 2 + board_size) % 2 == 1;
    return Diagonals{1} << (32 * (rank % 2) + (is_above ? middle + out : middle - 1 - out));
}

/// The squares whose row has one parity and whose column has one parity. The two sub-boards of a
/// colour share no row or column, only diagonals.
class SubBoard {
  public:
    SubBoard(const OpenSquares& open, Parity row_parity, Parity column_parity);

    [[nodiscard]] int board_size() const noexcept { return size_; }
    [[nodiscard]] int width() const noexcept { return lines(column_parity_); }
    [[nodiscard]] Parity row_parity() const noexcept { return row_parity_; }
    [[nodiscard]] Parity column_parity() const noexcept { return column_parity_; }
    [[nodiscard]] Lines open_in(int row) const noexcept { return open_[row]; }
    [[nodiscard]] bool is_all_open() const noexcept;

    /// The rows or columns that hold this sub-board's queens, given those that hold dark queens.
    [[nodiscard]] Lines rows_of(Lines darks) const noexcept { return own(darks, row_parity_); }
    [[nodiscard]] Lines columns_of(Lines darks) const noexcept {
        return own(darks, column_parity_);
    }

    [[nodiscard]] int rising_of(int row, int column) const noexcept {
        return row + column + (first_line(row_parity_) + first_line(column_parity_)) / 2;
    }
    [[nodiscard]] int falling_of(int row, int column) const noexcept {
        return row - column +
               (first_line(row_parity_) - first_line(column_parity_) + size_ - 1) / 2;
    }
    [[nodiscard]] Diagonals diagonals_of(int row, int column) const noexcept {
        return Diagonals{1} << rising_of(row, column) | Diagonals{1}
                                                            << (32 + falling_of(row, column));
    }

  private:
    [[nodiscard]] int lines(Parity parity) const noexcept {
        return (size_ + 1 - first_line(parity)) / 2;
    }
    [[nodiscard]] Lines own(Lines darks, Parity parity) const noexcept {
        return row_parity_ == column_parity_ ? darks : darks ^ ((Lines{1} << lines(parity)) - 1);
    }

    int size_;
    Parity row_parity_;
    Parity column_parity_;
    std::array<Lines, 16> open_{};
};

/// A colour's table is its sub-board on the even rows, and its probes come from the one on the odd.
[[nodiscard]] constexpr Parity table_columns(Colour colour) noexcept {
    return colour == dark ? even : odd;
}
[[nodiscard]] constexpr Parity probe_columns(Colour colour) noexcept {
    return other(table_columns(colour));
}

/// Peaceful queens on a sub-board.
struct Placement {
    Diagonals diagonals;
    std::uint64_t columns;  ///< Four bits for each queen, from the top one up.
};

/// Lists the placements on given rows of a sub-board. It keeps those of the upper and of the lower
/// half of the rows, sorted by their columns, and pairs them up with no search.
class PlacementLister {
  public:
    PlacementLister(const SubBoard& board, Lines rows);

    /// The placements that use exactly `columns`, valid until the next call.
    [[nodiscard]] std::span<const Placement> on(Lines columns);

  private:
    struct Half {
        std::vector<Placement> placements;
        std::vector<std::uint32_t> first;  ///< By set of columns.

        Half(const SubBoard& board, Lines rows, int queens_above);
        [[nodiscard]] std::span<const Placement> on(Lines columns) const {
            return {placements.data() + first[columns], placements.data() + first[columns + 1]};
        }
    };

    Lines upper_rows_;
    Half upper_;
    Half lower_;
    std::vector<std::uint16_t> choices_;  ///< Which of a set's columns the upper half may take.
    std::vector<Placement> found_;
};

}  // namespace nqueens::split
