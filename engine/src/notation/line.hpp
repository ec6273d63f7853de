#pragma once

// A line as tokens, and the shape that it has when taken alone.

#include <algorithm>
#include <span>
#include <vector>

#include "notation/glyphs.hpp"
#include "notation/text.hpp"
#include "nqueens/board.hpp"

namespace nqueens::notation {

/// A token's kind is a character, so that a line's kinds make a string that is easy to search.
///   b n N  a whole number (`3`, `3.0e+00`): a bit, any other below 100, or a larger one
///   s      signs that could draw a grid: `Q`, `..Q.`, `OOQO`, `###`
///   q f    a square like `b4`, and a FEN
///   w v    a word (`solutions`, `0.01s`, `12:30:45`), and one before a bracket (`array(`)
///   ?      perhaps a number gone wrong: `1.5`, `3a`, `None`
///   ( )    any bracket      :  a colon or equals sign      ,  any of , ; | < > ->      "  a quote
struct Token {
    static constexpr int huge = 1'000'000'000;  ///< The value of more than 9 digits.

    char kind = 0;  ///< 0 at the end of the line, so any other token has one after it.
    std::string_view text = {};
    int value = 0;
    int gap = 0;  ///< How wide the blanks before it are, with a tab as 256.

    [[nodiscard]] bool is_any(Set kinds) const { return kinds(kind); }
    [[nodiscard]] bool is_number() const { return kind == 'b' || kind == 'n' || kind == 'N'; }
    [[nodiscard]] bool is_item() const { return is_any("bnNsqfwv?"); }
    [[nodiscard]] bool is(char c) const { return text.size() == 1 && text[0] == c; }
    /// Whether it is one of these lower-case words, in any case.
    [[nodiscard]] bool is(std::initializer_list<std::string_view> words) const {
        for (const std::string_view word : words) {
            if (word.size() == text.size() && ranges::equal(text, word, {}, lower)) return true;
        }
        return false;
    }
};

enum class Shape {
    end,
    blank,
    talk,     ///< Nothing in it could be a board.
    rule,     ///< Strokes, empty cells or a comment: a row only if the rows around it say so.
    number,   ///< One alone: a size, a count, or columns with no blanks.
    pair,     ///< Two numbers.
    size,     ///< `n = 8`
    row,      ///< Of a grid. From here on, the shapes are never passed over.
    list,     ///< More numbers, or anything in brackets.
    squares,  ///< `b4 d3 a2 c1`
    fen,
    statements,  ///< CSPLib's parameters, or ASP facts.
    unclear,     ///< Too like a board for talk, yet in no form.
};

struct Looks {
    Shape shape = Shape::end;
    std::size_t stop = 0;     ///< Where the words after the board start.
    bool has_words = false;   ///< Before the board.
    bool may_be_row = false;  ///< Its numbers could be a row of a matrix.
    bool is_piece = false;    ///< It is talk that could place one queen: `queen in column 3`.
    int labels = 0;           ///< How many columns it would label: 4 for `a b c d` or `0 1 2 3`.
};

struct TextLine : Text::Piece, Looks {
    std::vector<Token> tokens;
    std::string kinds;
    std::size_t at = 0;       ///< The first token past any words or label. Reading moves it on.
    bool is_comment = false;  ///< It starts with a comment's sign, though it may yet be a row.
};

void cut_tokens(TextLine& line);
/// Looks at the tokens from `at` on. `after_board` says that a board stands before them.
void find_shape(TextLine& line, bool after_board = false);

/// Whether the tokens start like `queen(1,2)`, and not like `Board (8 by 8)`.
[[nodiscard]] bool starts_fact(const Token* token);
/// Whether they start like `"n":`.
[[nodiscard]] bool starts_key(const Token* token);

}  // namespace nqueens::notation
