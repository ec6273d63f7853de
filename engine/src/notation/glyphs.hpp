#pragma once

// Characters of UTF-8 text, and how messages show them.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

namespace nqueens::notation {

namespace ranges = std::ranges;
inline constexpr auto npos = std::string_view::npos;

constexpr bool is_digit(int c) noexcept { return c >= '0' && c <= '9'; }

constexpr int lower(int c) noexcept { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

/// Of any script, roughly: the blocks of symbols and emoji are left out.
constexpr bool is_letter(int c) noexcept {
    return (lower(c) >= 'a' && lower(c) <= 'z') || (c >= 0xd8 && c < 0x2000) ||
           (c >= 0x3040 && c < 0xd800);
}

constexpr bool is_queen(int c) noexcept { return lower(c) == 'q'; }

/// Some ASCII characters, as bits, since every byte of the input meets such a set several times.
struct Set {
    std::uint64_t low = 0, high = 0;
    consteval Set(const char* all) {
        for (; *all != 0; ++all) (*all < 64 ? low : high) |= std::uint64_t{1} << *all % 64;
    }
    constexpr bool operator()(int c) const {
        return c >> 7 == 0 && ((c < 64 ? low : high) >> c % 64 & 1) != 0;
    }
};
constexpr bool has_only(std::string_view text, Set set) { return ranges::all_of(text, set); }
constexpr bool has_any(std::string_view text, Set set) { return ranges::any_of(text, set); }

constexpr bool is_digits(std::string_view text) { return ranges::all_of(text, is_digit); }

/// Whether `text`, in any case, is one of some lower-case words.
using Words = std::initializer_list<std::string_view>;
constexpr bool is_one_of(std::string_view text, Words words) {
    return ranges::any_of(words, [&](auto word) { return ranges::equal(text, word, {}, lower); });
}

constexpr std::string_view past(std::string_view text, Set set) {
    return {ranges::find_if_not(text, set), text.end()};
}

constexpr std::string_view trimmed(std::string_view text) noexcept {
    text = past(text, " \t");
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Takes the first character off `text`, which must have one. A byte that is not UTF-8 comes back
/// as a lone surrogate, which no true character is.
[[nodiscard]] int take_glyph(std::string_view& text) noexcept;

/// Respells crowns, dots, blanks, punctuation and box drawing as `Q`, `.`, `|`, `=` and the like.
void spell_in_ascii(std::string& text);
/// The start of `text`, printable and in quotes, for a message.
[[nodiscard]] std::string quote(std::string_view text);

}  // namespace nqueens::notation
