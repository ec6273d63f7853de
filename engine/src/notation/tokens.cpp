// Step 2: a line is cut into tokens, in the same way whatever form it turns out to have.

#include <array>
#include <charconv>
#include <cmath>

#include "notation/line.hpp"

namespace nqueens::notation {
namespace {

/// The kind of a byte that ends a field, or 0.
char kind_of_byte(unsigned char byte) {
    static constexpr auto kinds = [] {
        constexpr std::string_view bytes = " \t([{)]}:=,;|<>\"'";
        std::array<char, 256> table{};
        for (std::size_t i = 0; i < bytes.size(); ++i) table[bytes[i]] = "  ((()))::,,,,,\"\""[i];
        return table;
    }();
    return kinds[byte];
}

char kind_of_field(std::string_view field) {
    const std::size_t rank =
        field.rend() - std::find_if_not(field.rbegin(), field.rend(), is_digit);
    const bool has_file =
        (rank == 1 || (rank == 2 && is_queen(field[0]))) && is_letter(field[rank - 1]);
    if (has_file && field.size() - rank - 1 < 2 && field[rank] != '0') return 'q';
    if (has_only(field, "01.QqXx*_-+#")) return 's';
    if (has_any(field, "/") && has_only(field, "0123456789/QqKkRrBbNnPp")) return 'f';
    std::u32string glyphs;
    int length = 0;
    int letters = 0;  // in a row
    for (std::string_view rest = field; !rest.empty(); ++length) {
        const int glyph = take_glyph(rest);
        if (glyphs.size() < 4 && glyphs.find(glyph) == npos) glyphs += glyph;
        if (letters < 2) letters = is_letter(glyph) ? letters + 1 : 0;
    }
    // Letters that only repeat are squares: OOQO.
    const int spare = has_any(field, "Q") && !has_any(field, "aeiu") ? 1 : 0;
    const bool repeats = length + spare > 3 && std::ssize(glyphs) < std::min(length, 3 + spare);
    if (!has_any(field, "23456789") && (repeats || (letters < 2 && !has_any(field, "01"))))
        return 's';
    const bool has_unit = has_any(field, "%+") || (is_letter(field.back()) && has_any(field, "."));
    return letters > 1 || has_unit ? 'w' : '?';
}

Token number_token(std::string_view text, int value) {
    const bool is_large = value > 99 || text == "000";  // as in 1,000,000
    return {is_large ? 'N' : (value == 0 || value == 1 ? 'b' : 'n'), text, value};
}

/// For a field that is more than digits. `number` is those that it starts with.
Token field_token(std::string_view text, const Token& number) {
    std::size_t size = number.text.size();
    const char after = size < text.size() ? text[size] : ' ';
    const auto ends = [&](std::size_t i) { return i >= text.size() || kind_of_byte(text[i]) != 0; };
    if (size > 0 && (after == ':' || after == '/' || after == '-' || after == '.')) {
        // Three joined numbers are a date or a time, and two are a pair or a range: 1/4, 1..4.
        const auto run = text.substr(0, ranges::find_if(text, [&](char c) {
                                            return !is_digit(c) && c != after;
                                        }) - text.begin());
        const auto joints = ranges::count(run, after);
        const bool is_date = joints == 2 && run.size() > 6 && is_digit(run.back());
        if (is_date && after != '.' && (after != '/' || ends(run.size()))) return {'w', run};
        const bool is_range =
            run.substr(size).starts_with("..") && text.find_first_of(",)") == run.size();
        if (after == '.' ? is_range && joints == 2 && is_digit(run.back())
                         : joints == 1 && ends(run.size()))
            return number;
    }
    if (size > 0 && ends(size)) return number;
    while (!ends(size)) size += text[size] == '\\' ? 2 : 1;
    Token token{'?', text.substr(0, size)};
    double value = 0;
    const char* end = token.text.data() + token.text.size();
    if (is_digit(text[text.size() > 1 && text[0] == '-']) &&
        std::from_chars(text.data(), end, value).ptr == end) {
        const double whole = std::clamp<double>(std::floor(value), -Token::huge, Token::huge);
        return value == std::floor(value) ? number_token(token.text, whole) : token;
    }
    if (!token.is({"none", "null", "nil", "nan", "na", "true", "false"}))
        token.kind = kind_of_field(token.text);
    if (is_letter(text[0]) && text.substr(token.text.size()).starts_with('(')) token.kind = 'v';
    return token;
}

}  // namespace

void cut_tokens(TextLine& line) {
    line.tokens.reserve(std::min<std::size_t>(line.text.size() + 1, 30));
    const char* end = line.text.data() + line.text.size();
    for (const char* at = line.text.data();; at += line.tokens.back().text.size()) {
        int gap = 0;
        for (; *at == ' ' || *at == '\t'; ++at) gap += *at == ' ' ? 1 : 256;
        const bool joins = gap == 0 && !line.tokens.empty() && line.tokens.back().is_number();
        Token& token = line.tokens.emplace_back(Token{kind_of_byte(*at), {at, at < end}});
        if (token.kind == 0 && (joins || (at[0] == '-' && at[1] == '>')) && at < end) {
            token = {',', {at, at[0] == '.' ? 2U : 1U}};
        } else if (token.kind == 0 && at < end) {
            const char* stop = at;
            for (; is_digit(*stop); ++stop)
                token.value = stop - at < 9 ? token.value * 10 + *stop - '0' : Token::huge;
            token = number_token({at, stop}, token.value);
            if (*at == '.' && at[1] == ' ')
                token = {'s', {at, 1}};
            else if (stop == at || (stop < end && !Set(" ,\t])")(*stop)))
                token = field_token({at, end}, token);
        }
        token.gap = gap;
        if (at == end) return;
        line.kinds += token.kind;
    }
}

bool starts_fact(const Token* token) {
    return token->is({"num", "board", "block", "queen"}) && token[1].is('(') &&
           token[2].is_item() && token[2].kind != 'w' && !token[3].is_item();
}

bool starts_key(const Token* token) {
    if (token->kind != '"') return false;
    for (++token; token->kind != 0 && token->kind != '"';) ++token;
    return token->kind != 0 && token[1].is(':');
}

}  // namespace nqueens::notation
