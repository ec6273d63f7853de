// What a field is, taken alone. A field is the text between two separators or brackets.

#include <charconv>
#include <cmath>

#include "notation/tokens.hpp"

namespace nqueens::notation {
namespace {

bool ends_field(std::string_view text, std::size_t at) {
    if (at >= text.size() || Set(" \t([{)]}:=,;|<>\"")(text[at])) return true;
    return text[at] == '\'' && (at + 1 == text.size() || !is_letter(text[at + 1]));
}

Kind kind_of_field(std::string_view field) {
    if (has_only(field, "01.QqXx*_-+#")) return Kind::signs;
    // A FEN with a slip in it is still one, so as to be refused.
    const int slips = field.size() - ranges::count_if(field, Set("0123456789/QqKkRrBbNnPp"));
    if (slips < 2 && ranges::count(field, '/') > slips) return Kind::fen;
    if (is_one_of(field, {"none", "null", "nil", "nan", "na", "inf", "infinity", "true", "false"}))
        return Kind::odd;
    std::u32string glyphs;
    int length = 0, letters = 0;  // in a row
    for (std::string_view rest = field; !rest.empty(); ++length) {
        const int glyph = take_glyph(rest);
        if (glyphs.size() < 4 && glyphs.find(glyph) == npos) glyphs.push_back(glyph);
        if (letters < 2) letters = is_letter(glyph) ? letters + 1 : 0;
    }
    // Letters that only repeat are squares: OOQO.
    const int spare = has_any(field, "Q") && !has_any(field, "aeiu") ? 1 : 0;
    const bool repeats = length + spare > 3 && std::ssize(glyphs) < std::min(length, 3 + spare);
    if (!has_any(field, "23456789") && (repeats || (letters < 2 && !has_any(field, "01"))))
        return Kind::signs;
    const bool has_unit = is_letter(field.back()) && has_any(field, ".");
    return (letters > 1 || has_unit) && field[0] != '#' ? Kind::word : Kind::odd;
}

Token whole_field(std::string_view text) {
    std::size_t size = 1;
    while (!ends_field(text, size)) ++size;
    text = text.substr(0, size);
    double value = 0;
    const char* end = text.data() + size;
    const bool has_digit = is_digit(text[size > 1 && text[0] == '-' ? 1 : 0]);
    if (has_digit && std::from_chars(text.data(), end, value).ptr == end) {
        if (value != std::floor(value)) return {Kind::odd, text};
        const int whole = std::clamp<double>(value, -Token::huge, Token::huge);
        return {kind_of_number(text, whole), text, whole};
    }
    const char* file = &text[size > 2 && is_queen(text[0]) && !is_digit(text[1]) ? 1 : 0];
    int rank = 0;
    if (is_letter(*file) && end - file < 4 && std::from_chars(file + 1, end, rank).ptr == end &&
        rank > 0 && file[1] != '0')
        return {Kind::square, text, 100 * (lower(*file) - 'a') + rank};
    return {kind_of_field(text), text};
}

}  // namespace

Token field_token(std::string_view text, char joint) {
    std::size_t size = 0;
    int value = 0;
    for (; size < text.size() && is_digit(text[size]); ++size)
        value = size < 9 ? value * 10 + text[size] - '0' : Token::huge;
    if (size == 0) return whole_field(text);
    const Token number{kind_of_number(text.substr(0, size), value), text.substr(0, size), value};
    const char next = size < text.size() ? text[size] : ' ';
    if (next == 'L' && ends_field(text, size + 1))
        return {number.kind, text.substr(0, size + 1), value};  // R's
    if (!Set(":/-")(next)) return ends_field(text, size) ? number : whole_field(text);
    if (next == joint && next != '/') return number;
    // Three joined numbers are a date or a time. Others are a pair or a list: 1/4, 2-4-1-3.
    while (size < text.size() && (is_digit(text[size]) || text[size] == next)) ++size;
    const std::string_view run = text.substr(0, size);
    const auto joints = ranges::count(run, next);
    const bool is_whole = ends_field(text, size), is_drawn = has_only(run, "01-");
    if (joints == 2 && size > 6 && !is_drawn && (next != '/' || is_whole)) return {Kind::word, run};
    const bool is_list = is_whole && (joints == 1 || (next == '-' && !is_drawn));
    return next == ':' || is_list ? number : whole_field(text);
}

}  // namespace nqueens::notation
