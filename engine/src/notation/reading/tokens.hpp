#pragma once

#include <algorithm>

#include <string>
#include <string_view>

#include "base/utf8.hpp"

namespace nqueens::reading {

inline constexpr auto npos = std::string_view::npos;

/// Some ASCII characters, as bits, since every byte of the input meets several such sets.
struct Set {
    std::uint64_t low = 0, high = 0;
    consteval Set(const char* all) {
        for (; *all != 0; ++all) (*all < 64 ? low : high) |= std::uint64_t{1} << *all % 64;
    }
    constexpr bool operator()(unsigned c) const {
        return c < 128 && (c < 64 ? low : high) >> c % 64 & 1;
    }
};

inline constexpr Set is_blank = " \t";
inline constexpr Set is_opener = "([{<", is_closer = ")]}>";
inline constexpr Set is_padding = " \t,;|\"'";  ///< What a spreadsheet or a table puts around text.

constexpr bool is_digit(int c) { return c >= '0' && c <= '9'; }
constexpr int lower(int c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }
/// Of any script, roughly: the blocks of symbols and emoji are left out.
constexpr bool is_letter(int c) {
    return (lower(c) >= 'a' && lower(c) <= 'z') || (c >= 0xd8 && c < 0x2000) ||
           (c >= 0x3040 && c < 0xd800);
}

constexpr std::string_view past(std::string_view text, Set set) {
    while (!text.empty() && set(text.front())) text.remove_prefix(1);
    return text;
}
constexpr bool has_only(std::string_view text, Set set) { return past(text, set).empty(); }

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
    int value = 0;
    std::string_view text{};

    explicit operator bool() const { return kind != Kind::end; }
    [[nodiscard]] bool is(Set signs) const { return text.size() == 1 && signs(text[0]); }
    [[nodiscard]] bool has_letters() const { return kind >= Kind::word && is_letter(value); }
};

/// The rarer tokens: one that starts with `digits` and goes on, and one that starts otherwise.
[[nodiscard]] Token figure_at(std::string_view text, Token digits);
[[nodiscard]] Token signs_at(std::string_view text);

/// The token after any blanks. It is inline, as a listing is little else than numbers.
[[nodiscard, gnu::always_inline]] inline Token first_token(std::string_view text) {
    text = past(text, is_blank);
    std::size_t at = 0;
    std::int64_t whole = 0;
    for (; at < text.size() && is_digit(text[at]); ++at)
        whole = std::min<std::int64_t>(10 * whole + text[at] - '0', 1'000'000'000);
    if (at == 0) return text.empty() ? Token{.text = text} : signs_at(text);
    const Token digits{Kind::number, static_cast<int>(whole), {text.data(), at}};
    const bool may_go_on = at + 1 < text.size() && Set(".:-/xXeE")(text[at]);
    return may_go_on && Set("0123456789+")(text[at + 1]) ? figure_at(text, digits) : digits;
}
inline Token take_token(std::string_view& text) {
    const Token token = first_token(text);
    text = {token.text.end(), text.end()};
    return token;
}
/// The token that is all of `text`, but for padding and a full stop. Otherwise the end.
[[nodiscard]] Token only_token(std::string_view text);
/// A chess square counts for two.
[[nodiscard]] int count_numbers(std::string_view text);
/// Takes any blanks and `start` off `text`, if it starts so in any case.
inline bool take_start(std::string_view& text, std::string_view start) {
    const std::string_view rest = past(text, is_blank);
    if (!std::ranges::equal(rest.substr(0, start.size()), start, {}, lower)) return false;
    text = rest.substr(start.size());
    return true;
}

/// Respells crowns, dots, blanks, dashes and box drawing in ASCII.
void spell_in_ascii(std::string& text);

}  // namespace nqueens::reading
