#include "methods/backtrack/position.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace nqueens::backtrack {

Position::Position(const OpenSquares& open) : size_(static_cast<int>(open.size())) {
    assert(size_ <= max_count_size);
    std::ranges::copy(open, open_.begin());
}

bool Position::place(Square square) noexcept {
    if (!is_open(square)) return false;
    const Mask queen = Mask{1} << square.column;
    for (int row = 0; row < size_; ++row)
        open_[row] &= ~attacked_by(queen, std::abs(row - square.row));
    open_[square.row] = queen;
    filled_rows_ |= Mask{1} << square.row;
    return true;
}

int Position::first_open_row() const noexcept { return std::countr_one(filled_rows_); }

OpenRows Position::open_rows() const noexcept {
    OpenRows rows;
    for (int row = 0, previous = 0; row < size_; ++row) {
        if ((filled_rows_ >> row & 1) != 0) continue;
        if (rows.count > 0) rows.gap[rows.count - 1] = row - previous;
        rows.allowed[rows.count++] = open_[row];
        previous = row;
    }
    return rows;
}

Total Position::breadth() const noexcept {
    Total product = 1;
    for (int row = 0, left = 2 * (size_ - 4) / 3; left > 0 && row < size_; ++row) {
        if ((filled_rows_ >> row & 1) != 0) continue;
        product *= static_cast<unsigned>(std::popcount(open_[row]));
        --left;
    }
    return product;
}

Position with_forced_queens(const OpenSquares& open) {
    Position position(open);
    for (int row = 0; row < position.size(); ++row) {
        // A queen that does not fit leaves its row with no open square, and the count at zero.
        if (std::has_single_bit(open[row])) position.place({row, std::countr_zero(open[row])});
    }
    return position;
}

}  // namespace nqueens::backtrack
