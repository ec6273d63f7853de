#pragma once

#include <cassert>
#include <concepts>
#include <cstdint>
#include <vector>

#include "nqueens/board.hpp"

namespace nqueens {

/// A mask of the lowest `count` bits.
[[nodiscard]] constexpr std::uint64_t low_bits(int count) noexcept {
    assert(count >= 0 && count <= 64);
    return count == 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

/// The number of bits. std::popcount is a library call where the build may not assume the
/// instruction.
[[nodiscard]] constexpr std::uint64_t squares_in(std::uint64_t mask) noexcept {
    mask -= mask >> 1 & 0x5555555555555555;
    mask = (mask & 0x3333333333333333) + (mask >> 2 & 0x3333333333333333);
    return ((mask + (mask >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

/// The squares that a queen attacks in a row `distance` away from hers. `queen` has one bit, for
/// her column. With rows and columns exchanged, it serves for another column too.
template <std::unsigned_integral Mask>
[[nodiscard]] constexpr Mask attacked_by(Mask queen, int distance) noexcept {
    return queen | queen << distance | queen >> distance;
}

/// A board as every search sees it: for each row, the columns where a solution may have its queen.
/// A given queen is the only open square of its row, and closes the squares that it attacks.
/// Every plan is defined on these (docs/plans.md), so what this file computes may never change.
using OpenSquares = std::vector<std::uint64_t>;

/// Throws Error if the board's rows do not fit these masks.
void require_search_size(const Board& board, std::string_view task);

/// The open squares of a board of at most 64 rows.
[[nodiscard]] OpenSquares open_squares(const Board& board);

/// Whether every square is open.
[[nodiscard]] bool is_all_open(const OpenSquares& open) noexcept;

/// The symmetries that map the open squares onto themselves, in the order of `all_symmetries`.
[[nodiscard]] std::vector<Symmetry> symmetries_of(const OpenSquares& open);

}  // namespace nqueens
