#include "notation/reading/tokens.hpp"

#include <charconv>
#include <cmath>
#include <regex>
#include <utility>

namespace nqueens::reading {

Token figure_at(std::string_view text, Token digits) {
    const char* const last = text.data() + std::min<std::size_t>(text.size(), 40);
    double real = 0;
    const char* const end = std::from_chars(text.data(), last, real).ptr;
    if (end > digits.text.end() && (end == last || *end != '.')) {
        const bool is_whole = real == std::floor(real) && (end == last || !is_letter(*end));
        const int value = static_cast<int>(std::min(real, 1e9));
        return {is_whole ? Kind::number : Kind::figure, value, {text.data(), end}};
    }
    // A date either way round, a time, a version, and a size.
    static const std::regex figure(R"(\d{4}([-/])\d\d?\1\d\d?T?|\d\d?([-/])\d\d?\2\d{4}|)"
                                   R"(\d\d?(:\d\d){1,2}([.,]\d+)?|\d+\.\d+\.\d+|(\d+)[xX]\5\b)");
    std::cmatch match;
    std::regex_search(text.data(), last, match, figure, std::regex_constants::match_continuous);
    return match.empty() ? digits : Token{Kind::figure, 0, text.substr(0, match.length())};
}

Token signs_at(std::string_view text) {
    std::size_t length = 0;
    std::uint64_t kinds = 0;  // A bit for each letter, or near enough.
    int letters = 0, first = 0;
    for (auto rest = text; !rest.empty(); ++letters, length = text.size() - rest.size()) {
        const int c = lower(take_glyph(rest));
        if (letters == 0) first = c;
        if (!is_letter(first)) return {Kind::sign, c, {text.data(), rest.data()}};
        if (!is_letter(c)) break;
        kinds |= std::uint64_t{1} << c % 64;
    }
    const std::size_t end = text.size() - past(text.substr(length), "0123456789").size();
    if ((length == 1 || (length == 2 && first == 'q')) && end > length && end < length + 3 &&
        text[length] != '0') {
        const int rank = first_token(text.substr(length, end - length)).value;
        return {Kind::square, 100 * (lower(text[length - 1]) - 'a') + rank, text.substr(0, end)};
    }
    const bool are_signs = (kinds & ~Set("qxo").high) == 0 ||
                           (letters != 2 && letters != 3 && std::popcount(kinds) < 3);
    return {are_signs ? Kind::sign : Kind::word, first, text.substr(0, length)};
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
