#pragma once

#include <optional>
#include <string_view>

namespace nqueens::notation {

/// What a line is, going by that line alone.
enum class Form {
    blank,
    comment,
    void_row,       ///< Only commas, semicolons or tabs: an empty row of a spreadsheet.
    title,          ///< Words, with nothing that looks like a board.
    size,           ///< `n = 8`, or a lone number.
    named_board,    ///< `Solution 1: 1 3 0 2`
    column_labels,  ///< `a b c d`, or `0 1 2 3`, which may also be a board.
    columns,
    lists,
    algebraic,
    fen,
    parameters,
    facts,
    grid,  ///< Also whatever is nothing else, so that the grid's reader names the fault.
};

[[nodiscard]] Form recognise(std::string_view line);

/// How many columns a line like `a b c d` or `1 2 3 4` labels, or 0 for any other line.
[[nodiscard]] int column_labels(std::string_view line);

/// The length of a named board's name, with its colon or equals sign.
[[nodiscard]] std::size_t name_length(std::string_view line);

struct ChessSquare {
    int file = 0;  ///< From 0.
    int rank = 0;  ///< From 1.
};

/// Reads `b4`, `B4` or `Qb4`.
[[nodiscard]] std::optional<ChessSquare> chess_square(std::string_view name);

}  // namespace nqueens::notation
