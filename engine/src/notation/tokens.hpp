#pragma once

#include "notation/glyphs.hpp"
#include "notation/text.hpp"
#include "nqueens/notation.hpp"

namespace nqueens::notation {

enum class Kind : char {
    end,
    open,  ///< A bracket or a quotation mark.
    close,
    key,     ///< The name in `"n":8`, `letting n = 8` or `queen(1,2)`. Its value is the BoardForm.
    word,    ///< `solutions`, `0.01s`, `12:30:45`
    odd,     ///< Perhaps a number gone wrong: `1.5`, `3a`, `None`. From here on, they are cells.
    fen,     ///< `1Q2/3Q/Q3/2Q1`
    signs,   ///< What could draw a grid: `Q`, `..Q.`, `OOQO`, `###`
    large,   ///< A whole number from 100 up.
    square,  ///< `b4`, whose value is 100 times its column plus its rank.
    bit,     ///< 0 or 1. A whole number may also be written as `1.0` or `1e+00`.
    small,
};

struct Token {
    static constexpr int huge = 1'000'000'000;  ///< The value of more than 9 digits.

    Kind kind = Kind::end;
    std::string_view text = {};
    int value = 0;
    char parting = ' ';  ///< The chief sign of the gap. `:` stands for `=` too, and `~` for ", ".
    std::string_view gap = {};  ///< The blanks and separators before it.

    [[nodiscard]] bool is_cell() const { return kind >= Kind::odd; }
    [[nodiscard]] bool is_number() const { return kind >= Kind::bit || kind == Kind::large; }
    /// Whether it is just what a board's list would hold.
    [[nodiscard]] bool is_sure() const { return kind >= Kind::square; }
    [[nodiscard]] bool is(char c) const { return text.size() == 1 && text[0] == c; }
    [[nodiscard]] bool is(Words words) const { return is_one_of(text, words); }
};

struct TextLine : Text::Piece {
    std::vector<Token> tokens;  ///< The last three are ends, so that it is safe to look ahead.
    int bars = 0, braces = 0;   ///< How many it has of the one, and has left open of the other.
    char separator = 0;         ///< Of a spreadsheet's cells: a bar, a tab, or `,` for `;` too.
    bool has_words = false, has_statements = false;
    bool is_comment = false;  ///< It starts with a comment's sign, though it may yet be a row.
    bool has_doubt = false;  ///< It is a comment like `# 9: 1 3 0 2`, or else a label with padding.
    std::string_view closer;  ///< What ends the comment that it has left open.
};

/// The 000 of 1,000,000 is large, and so are the columns 0031.
constexpr Kind kind_of_number(std::string_view text, int value) {
    if (value > 99 || (text.size() > 2 && is_digits(text))) return Kind::large;
    return value == 0 || value == 1 ? Kind::bit : Kind::small;
}

/// The field that `text` starts with. `joint` is the sign before it.
[[nodiscard]] Token field_token(std::string_view text, char joint = ' ');
/// How long the comment is that starts `rest`: 0 for none, and npos for none on all the line.
[[nodiscard]] std::size_t comment_length(TextLine& line, std::string_view rest,
                                         const Token& before);
/// Step 2: puts the next line in place of the last, as tokens. Returns false at the end.
bool take_line(Text& text, const ReadOptions& options, TextLine& line);

}  // namespace nqueens::notation
