#pragma once

// Steps 4 and 5: lines or tokens are gathered into rows of cells, which are then read as a board.
// Each function takes its text off the input before judging it, so a refused board is left behind.

#include "notation/cells.hpp"
#include "notation/input.hpp"

namespace nqueens::notation {

/// What stands between two brackets, or bare on a line: cells of its own, or rows.
struct Group : Row {
    char bracket = 0;  ///< The one that opened it. `"` marks a JSON object, still unread.
    Rows rows = {};
    std::string partings = {};  ///< Between the cells. A tab is a wide gap, ~ is ", ".
    bool held_boards = false;
    std::string fault = {};  ///< It waits for the group's end, so that the next is not lost.
};

/// Reads tokens until one board's group is whole, as a list of boards may have no end yet. Gives
/// nothing if all the groups in `open` close first.
[[nodiscard]] std::optional<Group> next_group(Input& input, std::vector<Group>& open);
[[nodiscard]] BoardRecord read_group(Input& input, Group group);
[[nodiscard]] Columns as_columns(const Input& input, Row numbers, int base);
void put_pairs(const Input& input, Board& board, const Rows& pairs, int base, bool are_queens);

/// Whether the line so far ahead is a grid's first row, which for numbers shows only in the next.
[[nodiscard]] bool starts_grid(Input& input, std::size_t ahead);
/// Gives one grid, or several that stand side by side, or none for rules alone.
[[nodiscard]] std::vector<Rows> gather_grids(Input& input);
[[nodiscard]] Board board_of_rows(Input& input, const Rows& rows);

[[nodiscard]] Found read_number(Input& input);
/// Two numbers that are columns are left on the input, as a list.
[[nodiscard]] Found read_pairs(Input& input);
[[nodiscard]] BoardRecord read_statements(Input& input);
[[nodiscard]] BoardRecord read_object(Input& input, std::uint64_t line);
[[nodiscard]] BoardRecord read_algebraic(Input& input);
[[nodiscard]] BoardRecord read_fen(Input& input);

}  // namespace nqueens::notation
