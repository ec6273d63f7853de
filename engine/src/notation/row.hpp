#pragma once

#include <deque>

#include "notation/tokens.hpp"

namespace nqueens::notation {

/// A cell is a number as written, or a sign: its character, moved below all the numbers.
constexpr int sign_cell(int glyph) { return glyph - 2 * Token::huge; }
constexpr int glyph_of(int cell) { return cell - sign_cell(0); }
constexpr bool is_sign(int cell) { return cell < -Token::huge; }
inline constexpr int blank_cell = sign_cell(' ');
constexpr bool is_written(int cell) { return cell != blank_cell; }

enum class Shape : char {
    end,
    stop,  ///< A bracket or a line has ended, and what it held belongs together.
    blank,
    talk,    ///< Nothing in it could be a board.
    rule,    ///< Strokes, empty cells or a comment: a grid's row only if those around it say so.
    number,  ///< One alone: a size, a count, or columns with no blanks.
    pair,
    drawn,  ///< A grid's row. From here on, the shapes are never passed over.
    list,
    squares,  ///< `b4 d3 a2 c1`
    fen,
    value,    ///< Of a statement, or one list in it: `queen(1,2)`, `n = 8`, `init = [[0,1]]`.
    unclear,  ///< Too like a board for talk, yet in no form; or a bracket that never closes.
};

/// Cells that stand together, with no word, colon or bracket between them; or a line with none.
struct Row {
    Shape shape = Shape::end;
    std::uint64_t line = 0;
    Columns cells = {};
    int numbers = 0, bits = 0, sure = 0, squares = 0, signs = 0, odd = 0;  ///< Counts of tokens.
    std::array<int, 2> pair = {};  ///< Its last two numbers.
    std::string partings = {};     ///< Between its tokens. A tab is a wide gap.
    std::string name = {};         ///< The word before it.
    std::string item = {};         ///< Its first odd token; or if it is short, its last token.
    std::string text = {};         ///< The start of its line, if that may be quoted.
    std::optional<BoardForm> form = {};  ///< Of the statement that it is in.
    int label = 0;     ///< The number in brackets before it, as R prints: `[26] 3 1`.
    int labels = 0;    ///< How many columns it would label: 4 for `a b c d` or `0 1 2 3`.
    int indent = 0;    ///< Of its first cell.
    char bracket = 0;  ///< The one that it is in.
    char lead = 0;     ///< What it follows: a `:` or label, a `w`ord, or a SAT solver's `v`.
    bool is_nested = false, is_wrapped = false;  ///< It is in two brackets; each cell is in one.
    bool has_words = false, has_bars = false, is_comment = false;  ///< Of its line.
    bool may_be_drawn = false;  ///< It is a grid's row, or has numbers that could be a matrix's.
    bool has_doubt = false;     ///< Its line is a comment that may be meant as a numbered board.
    bool has_word_after = false;
    bool is_fen = false;    ///< Its item is a FEN.
    bool is_piece = false;  ///< It is talk that could place one queen: `queen in column 3`.
    bool has_stop = false;  ///< A full stop follows it; or for a number in talk, nothing does.

    [[nodiscard]] bool is(Words names) const { return is_one_of(name, names); }
};

/// Step 3. Each call of the result cuts another line into rows, and at the last adds an end. It
/// returns whether that line closed just what it opened.
[[nodiscard]] std::function<bool()> row_cutter(Text&, const ReadOptions&, std::deque<Row>& rows);

/// Whether the cells could be a board, or part of one, even with words around them.
[[nodiscard]] bool could_be_board(const Row& row, bool is_last);
void find_shape(Row& row, const TextLine& line);
/// For a line in which no run could be a board, though `loose` of its cells could be in one.
[[nodiscard]] Row talk_of(const TextLine& line, int loose);

}  // namespace nqueens::notation
