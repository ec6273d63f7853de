#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

#include "nqueens/board.hpp"

namespace nqueens {

/// A mask of the lowest `count` bits.
[[nodiscard]] constexpr std::uint64_t low_bits(int count) noexcept {
    assert(count >= 0 && count <= 64);
    return count == 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

/// A board as every search sees it: for each row, the columns where a solution may have its queen.
/// A given queen is the only open square of its row, and closes the squares that it attacks.
using OpenSquares = std::vector<std::uint64_t>;

/// The open squares of a board of at most 64 rows.
[[nodiscard]] OpenSquares open_squares(const Board& board);

/// Whether every square is open.
[[nodiscard]] bool is_all_open(const OpenSquares& open) noexcept;

}  // namespace nqueens
