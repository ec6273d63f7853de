#pragma once

#include <array>

#include "board/open_squares.hpp"
#include "methods/backtrack/search.hpp"

namespace nqueens::backtrack {

/// A board on which some queens have been fixed before the search.
class Position {
  public:
    explicit Position(const OpenSquares& open);

    [[nodiscard]] int size() const noexcept { return size_; }
    [[nodiscard]] bool is_open(Square square) const noexcept {
        return (open_[square.row] >> square.column & 1) != 0;
    }

    /// Fixes a queen, or returns false if its square is not open. Fixing one twice is harmless.
    bool place(Square square) noexcept;

    /// Closes a row's squares outside `columns`, and says whether any is left.
    bool keep_only(int row, Mask columns) noexcept { return (open_[row] &= columns) != 0; }

    /// The first row with no queen, or `size()`.
    [[nodiscard]] int first_open_row() const noexcept;

    [[nodiscard]] OpenRows open_rows() const noexcept;

    /// Stands in for the size of the search tree: the product of the numbers of open squares in the
    /// first 2 (N - 4) / 3 rows with no queen. A depth that followed the number of such rows
    /// would overrate the positions with a corner queen sevenfold.
    [[nodiscard]] Total breadth() const noexcept;

  private:
    int size_;
    Mask filled_rows_ = 0;
    std::array<Mask, max_count_size> open_{};
};

/// The board with the queen fixed in every row that has one open square, so that no kernel need
/// visit it.
[[nodiscard]] Position with_forced_queens(const OpenSquares& open);

}  // namespace nqueens::backtrack
