#include "notation/reading/tokens.hpp"

#include <charconv>
#include <cmath>
#include <regex>
#include <utility>

namespace nqueens::reading {
namespace {

Token number_at(std::string_view text) {
    constexpr std::int64_t largest = 1'000'000'000;
    std::size_t length = 0;
    std::int64_t whole = 0;
    for (; length < text.size() && is_digit(text[length]); ++length)
        whole = std::min(10 * whole + text[length] - '0', largest);
    const Token plain{Kind::number, text.substr(0, length), static_cast<int>(whole)};
    static constexpr Set joins = ".:-/xX";
    if (length + 1 >= text.size() || !joins(text[length]) || !is_digit(text[length + 1]))
        return plain;

    const char* const last = text.data() + std::min<std::size_t>(text.size(), 40);
    double real = 0;
    const char* const end = std::from_chars(text.data(), last, real).ptr;
    if (text[length] == '.' && end > text.data() + length && (end == last || *end != '.')) {
        if (real != std::floor(real) || real > largest) return {Kind::figure, {text.data(), end}};
        return {Kind::number, {text.data(), end}, static_cast<int>(real)};
    }
    // A date either way round, a time, a version, and a size.
    static const std::regex figure(R"(\d{4}([-/])\d\d?\1\d\d?T?|\d\d?([-/])\d\d?\2\d{4}|)"
                                   R"(\d\d?(:\d\d){1,2}([.,]\d+)?|\d+\.\d+\.\d+|(\d+)[xX]\5\b)");
    std::cmatch match;
    std::regex_search(text.data(), last, match, figure, std::regex_constants::match_continuous);
    return match.empty() ? plain : Token{Kind::figure, text.substr(0, match.length())};
}

Token letters_at(std::string_view text) {
    std::u32string kinds;  // The first three different letters.
    std::string_view rest = text;
    int letters = 0;
    for (std::string_view next = rest; !next.empty(); rest = next, ++letters) {
        const char32_t letter = lower(take_glyph(next));
        if (!is_letter(static_cast<int>(letter))) break;
        if (kinds.size() < 3 && std::ranges::count(kinds, letter) == 0) kinds += letter;
    }
    const std::size_t length = text.size() - rest.size();
    const std::string_view rank = rest.substr(0, rest.size() - past(rest, is_digit).size());
    const bool is_file = length == 1 || (length == 2 && kinds[0] == 'q');
    if (is_file && !rank.empty() && rank.size() < 3 && rank[0] != '0') {
        const int value = 100 * (lower(text[length - 1]) - 'a') + number_at(rank).value;
        return {Kind::square, text.substr(0, length + rank.size()), value};
    }
    const bool are_signs = has_only(text.substr(0, length), "QqXxOo") ||
                           (kinds.size() < 3 && letters != 2 && letters != 3);
    return {are_signs ? Kind::sign : Kind::word, text.substr(0, length),
            static_cast<int>(kinds[0])};
}

}  // namespace

Token take_token(std::string_view& text) {
    text = past(text, is_blank);
    if (text.empty()) return {};
    std::string_view rest = text.substr(1);
    const int first = (text[0] & 0x80) == 0 ? text[0] : take_glyph(rest = text);
    const Token token = is_digit(first)    ? number_at(text)
                        : is_letter(first) ? letters_at(text)
                                           : Token{Kind::sign, {text.data(), rest.data()}, first};
    text.remove_prefix(token.text.size());
    return token;
}

Token only_token(std::string_view text) {
    text = past(text, is_padding);
    const Token token = take_token(text);
    return has_only(text.substr(text.starts_with('.') ? 1 : 0), is_padding) ? token : Token{};
}

int count_numbers(std::string_view text) {
    int numbers = 0;
    while (const Token token = take_token(text))
        numbers += token.kind == Kind::square ? 2 : token.kind == Kind::number ? 1 : 0;
    return numbers;
}

bool take_start(std::string_view& text, std::string_view start) {
    const std::string_view rest = past(text, is_blank);
    if (!std::ranges::equal(rest.substr(0, start.size()), start, {}, lower)) return false;
    text = rest.substr(start.size());
    return true;
}

void spell_in_ascii(std::string& text) {
    constexpr std::u32string_view from = U"\u00a0\u2003\u2009\u202f\u3000│┃║：，“”‘’−–—♛♕👑👸·";
    constexpr std::string_view to = "     |||:,\"\"''---QQQQ.";
    const std::string utf8 = std::exchange(text, {});
    for (std::string_view rest = utf8; !rest.empty();) {
        const char* first = rest.data();
        const int glyph = take_glyph(rest);
        if (glyph == 0xfe0e || glyph == 0xfe0f) continue;  // They choose the style of an emoji.
        const std::string_view own =
            glyph >> 7 == U'─' >> 7 ? "=" : std::string_view(first, rest.data());
        text += from.find(glyph) != npos ? to.substr(from.find(glyph), 1) : own;
    }
}

}  // namespace nqueens::reading
