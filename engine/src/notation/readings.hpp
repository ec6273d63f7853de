#pragma once

// Steps 4 and 5: rows that belong together are gathered, and read in the one way that fits. Each
// function takes its rows off the input before judging them, so a refused board is left behind.

#include <span>

#include "notation/input.hpp"

namespace nqueens::notation {

/// Some of a row's cells.
struct Strip {
    std::span<const int> cells;
    std::uint64_t line = 0;
};
using Strips = std::vector<Strip>;

struct Pair {
    std::array<int, 2> numbers;
    std::uint64_t line = 0;
};
using Pairs = std::vector<Pair>;

/// Whether the next row only labels, numbers or parts the boards.
[[nodiscard]] bool is_heading(Input& input, const Row& row);
/// Whether the row so far ahead is a grid's first, which for numbers shows only in the next.
[[nodiscard]] bool starts_grid(Input& input, std::size_t ahead);
/// Gives one grid, or several that stand side by side, or none for rules alone.
[[nodiscard]] std::vector<Strips> gather_grids(Input& input);
/// Whether the row writes out its empty squares, where a spreadsheet may leave them blank.
[[nodiscard]] bool shows_empties(const Strip& row);
/// The rows without their labels and padding.
[[nodiscard]] Strips squares_of(Strips rows, bool has_bars);
/// Cuts rows that are too long into squares, if they then look like boards. Otherwise gives none.
[[nodiscard]] std::vector<Strips> side_by_side(const Strips& rows);
[[nodiscard]] Board board_of_rows(Input& input, const Strips& rows);

/// A whole board in one row, which has been taken.
[[nodiscard]] BoardRecord read_list(Input& input, Row& row);
/// Whether the numbers name each column once, from 0 or from 1.
[[nodiscard]] bool names_each_once(std::span<const int> numbers);
[[nodiscard]] Columns as_columns(const Input& input, Columns columns, std::uint64_t line, int base);
[[nodiscard]] Board board_of_pairs(Input& input, const Pairs& pairs);
[[nodiscard]] bool names_blocks(std::string_view text);
[[noreturn]] void refuse_blocks(Input& input, std::size_t rows);
void put_pairs(const Input& input, Board& board, const Pairs& pairs, int base, bool are_queens);

/// The value of a statement that needs one number.
[[nodiscard]] int number_in(const Input& input, const Row& row);
[[nodiscard]] Found read_size(Input& input);
[[nodiscard]] Found read_number(Input& input);
[[nodiscard]] Found read_pairs(Input& input);
/// Passes over talk, unless some lines of it place a queen each.
[[nodiscard]] Found read_talk(Input& input);
[[nodiscard]] BoardRecord read_statements(Input& input);
[[nodiscard]] BoardRecord read_algebraic(Input& input);
[[nodiscard]] BoardRecord read_fen(Input& input, std::string text);

}  // namespace nqueens::notation
