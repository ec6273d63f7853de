#pragma once

#include "notation/line.hpp"

namespace nqueens::notation {

/// A cell is a number as written, or a sign: its character, moved below all the numbers.
constexpr int sign_cell(int glyph) { return glyph - 2 * Token::huge; }
constexpr bool is_sign(int cell) { return cell < -Token::huge; }
inline constexpr int blank_cell = sign_cell(' ');

constexpr bool is_written(int cell) { return cell != blank_cell; }
constexpr bool is_empty(int cell) {
    return cell == 0 || (is_sign(cell) && !Set(" QqXx1")(cell - sign_cell(0)));
}

/// A list of columns, a pair, or a row of a grid.
struct Row {
    Columns cells = {};
    std::uint64_t line = 0;
};
using Rows = std::vector<Row>;

[[nodiscard]] Row cut_row(std::span<const Token> tokens, std::uint64_t line);
/// The rows without their labels and padding.
[[nodiscard]] Rows squares_of(Rows rows, bool has_bars);
/// Cuts rows that are too long into squares, with any blank column between them, if one sign then
/// comes once in nearly every row of each. Otherwise gives none.
[[nodiscard]] std::vector<Rows> side_by_side(const Rows& rows);

}  // namespace nqueens::notation
