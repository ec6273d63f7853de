#pragma once

// The notations, one a file. Each reader starts at its board's first character and leaves the text
// just past the board. Each writer ends with a newline.

#include <optional>
#include <span>
#include <string>

#include "notation/text.hpp"
#include "nqueens/notation.hpp"

namespace nqueens::notation {

using AnyBoard = std::variant<Board, Columns>;

inline constexpr int max_algebraic_size = 26;

inline void require_base(int base) {
    if (base == 0 || base == 1) return;
    throw Error(ErrorCode::bad_input,
                "cannot number from " + std::to_string(base) + "; use 0 or 1");
}

/// Refuses a size that a Board cannot have.
void require_board_size(const Text& text, std::size_t size, std::optional<std::uint64_t> line = {});

struct ColumnRules {
    int base = 0;
    int max_size = 0;
};

/// Appends a number, refusing the list as soon as it is sure to be too long.
void add_column(const Text& text, Columns& numbers, int number, const ColumnRules& rules);
/// Turns numbers as written on `line` into columns from 0.
[[nodiscard]] Columns as_columns(const Text& text, std::uint64_t line, Columns numbers,
                                 const ColumnRules& rules);
[[nodiscard]] Columns read_columns(Text& text, const ColumnRules& rules);

/// What stood just above a grid.
struct GridHeading {
    int column_labels = 0;
    int void_rows = 0;  ///< Lines of nothing but commas, semicolons or tabs.
};

/// Gives nothing for lines that only rule off. A lone row of numbers is a list of columns.
[[nodiscard]] std::optional<AnyBoard> read_grid(Text& text, const GridHeading& heading,
                                                const ColumnRules& rules);
void append_grid(std::string& out, const Board& board);

/// Without a stated size, the board has as many rows as queens.
[[nodiscard]] Board read_algebraic(Text& text, std::optional<int> size);
void append_algebraic(std::string& out, const Board& board);

[[nodiscard]] Board read_fen(Text& text);
void append_fen(std::string& out, const Board& board);

/// These two take all the rest of the text.
[[nodiscard]] Board read_parameters(Text& text, std::optional<int> size);
[[nodiscard]] Board read_facts(Text& text, std::optional<int> size);

}  // namespace nqueens::notation
