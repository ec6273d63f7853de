#pragma once

// Part of backtrack-1 (docs/plans.md, steps 1 and 4). Ledgers depend on it: never change it.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "board/open_squares.hpp"
#include "nqueens/basics.hpp"
#include "nqueens/total.hpp"

namespace nqueens::backtrack {

/// A set of columns, or of rows.
using Mask = std::uint32_t;

/// For a queen in each column, what she leaves open of the rows from 31 above hers to 31 below.
/// With it a queen is placed by a few vector instructions, on any processor.
inline constexpr auto left_open = [] {
    constexpr int own = max_count_size - 1;
    std::array<std::array<Mask, 2 * own + 1>, max_count_size> table{};
    for (int column = 0; column < max_count_size; ++column) {
        const Mask queen = table[column][own] = Mask{1} << column;
        for (int distance = 1; distance <= own; ++distance) {
            table[column][own - distance] = table[column][own + distance] =
                ~attacked_by(queen, distance);
        }
    }
    return table;
}();

/// The squares in each set of 11 columns. Three looks here are faster than `squares_in`.
inline constexpr auto squares_in_part = [] {
    std::array<std::uint8_t, 1 << 11> table{};
    for (std::size_t part = 1; part < table.size(); ++part)
        table[part] = table[part / 2] + part % 2;
    return table;
}();

/// A board on which some queens have been fixed before the search.
class Position {
  public:
    /// Fixes the forced queens: those of the rows that have one open square.
    explicit Position(const OpenSquares& open)
        : size_(static_cast<int>(open.size())), unfilled_(low_bits(size_)) {
        assert(size_ <= max_count_size);
        std::ranges::copy(open, open_.begin());
        for (int row = 0; row < size_; ++row) {
            // A queen that does not fit leaves her row with no open square, and the count at zero.
            if (std::has_single_bit(open[row])) place({row, std::countr_zero(open[row])});
        }
    }

    [[nodiscard]] int size() const noexcept { return size_; }
    [[nodiscard]] OpenSquares open() const { return {open_.begin(), open_.begin() + size_}; }
    [[nodiscard]] Mask open_in(int row) const noexcept { return open_[row]; }
    [[nodiscard]] bool is_open(Square s) const noexcept {
        return (open_[s.row] >> s.column & 1) != 0;
    }
    /// The rows that have no queen.
    [[nodiscard]] Mask unfilled() const noexcept { return unfilled_; }

    /// Fixes a queen, or returns false if her square is not open. Fixing one twice is harmless.
    bool place(Square square) noexcept {
        if (!is_open(square)) return false;
        const Mask* const kept = &left_open[square.column][max_count_size - 1 - square.row];
        for (int row = 0; row < max_count_size; ++row) open_[row] &= kept[row];
        unfilled_ &= ~(Mask{1} << square.row);
        return true;
    }

    /// Closes a row's squares outside `columns`, and says whether any is left.
    bool keep_only(int row, Mask columns) noexcept { return (open_[row] &= columns) != 0; }

    /// Stands in for the size of the search tree: the product of the numbers of open squares in the
    /// first 2 (N - 4) / 3 rows with no queen. A depth that followed the number of such rows
    /// would overrate the positions with a corner queen sevenfold.
    [[nodiscard]] Total breadth() const noexcept {
        // Every other row's count makes a product that fits 64 bits, which is much faster.
        std::uint64_t product = 1;
        std::uint64_t other = 1;
        Mask rows = unfilled_;
        for (int left = 2 * (size_ - 4) / 3; left > 0 && rows != 0; --left, rows &= rows - 1) {
            const Mask open = open_[std::countr_zero(rows)];
            const unsigned squares = squares_in_part[open & 0x7FF] +
                                     squares_in_part[open >> 11 & 0x7FF] +
                                     squares_in_part[open >> 22];
            other = std::exchange(product, other * squares);
        }
        return Total{product} * other;
    }

  private:
    std::array<Mask, max_count_size> open_{};
    int size_;
    Mask unfilled_;
};

}  // namespace nqueens::backtrack
