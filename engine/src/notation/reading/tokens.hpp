#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "base/utf8.hpp"

namespace nqueens::reading {

inline constexpr auto npos = std::string_view::npos;

/// Some ASCII characters, as a table, since every byte of the input meets several such sets.
struct Set {
    std::array<bool, 128> has{};
    consteval Set(const char* all) {
        for (; *all != 0; ++all) has[*all] = true;
    }
    constexpr bool operator()(int c) const { return c >> 7 == 0 && has[c]; }
};

inline constexpr Set is_digit = "0123456789", is_blank = " \t";
inline constexpr Set is_opener = "([{<", is_closer = ")]}>";
inline constexpr Set is_padding = " \t,;|\"'";  ///< What a spreadsheet or a table puts around text.

constexpr int lower(int c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }
/// Of any script, roughly: the blocks of symbols and emoji are left out.
constexpr bool is_letter(int c) {
    return (lower(c) >= 'a' && lower(c) <= 'z') || (c >= 0xd8 && c < 0x2000) ||
           (c >= 0x3040 && c < 0xd800);
}

constexpr std::string_view past(std::string_view text, const Set& set) {
    while (!text.empty() && set(text.front())) text.remove_prefix(1);
    return text;
}
constexpr bool has_only(std::string_view text, const Set& set) { return past(text, set).empty(); }

enum class Kind {
    end,
    number,  ///< A whole one, such as 3, 3.0 or 3.0e+00. Its value stops at a billion.
    figure,  ///< A date, a time, a fraction or a size such as 8x8, which no rule calls a number.
    square,  ///< Like b4 or Qb4. Its value is 100 times its column, plus its rank.
    word,    ///< Two letters or more, that are not a grid's signs as in QOOO.
    sign,    ///< Any other letters, or one other character. Its value is the first, in lower case.
};

struct Token {
    Kind kind = Kind::end;
    std::string_view text{};
    int value = 0;

    explicit operator bool() const { return kind != Kind::end; }
    [[nodiscard]] bool is(const Set& signs) const { return text.size() == 1 && signs(text[0]); }
    [[nodiscard]] bool has_letters() const { return kind >= Kind::word && is_letter(value); }
};

/// Takes any blanks off `text`, and then its first token.
Token take_token(std::string_view& text);
[[nodiscard]] inline Token first_token(std::string_view text) { return take_token(text); }
/// The token that is all of `text`, but for padding and a full stop. Otherwise the end.
[[nodiscard]] Token only_token(std::string_view text);
/// A chess square counts for two.
[[nodiscard]] int count_numbers(std::string_view text);
/// Takes any blanks and `start` off `text`, if it starts so in any case.
bool take_start(std::string_view& text, std::string_view start);

/// Respells crowns, dots, blanks, dashes and box drawing in ASCII.
void spell_in_ascii(std::string& text);

}  // namespace nqueens::reading
