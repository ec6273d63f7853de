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
    // A FEN with a slip in it is still one, so as to be refused.
    const int slips = field.size() - ranges::count_if(field, Set("0123456789/QqKkRrBbNnPp"));
    if (ranges::count(field, '/') > slips && slips < 2) return 'f';
    std::u32string glyphs;
    int length = 0;
    int letters = 0;  // in a row
    for (std::string_view rest = field; !rest.empty(); ++length) {
        const int glyph = take_glyph(rest);
        if (glyphs.size() < 4 && glyphs.find(glyph) == npos) glyphs.push_back(glyph);
        if (letters < 2) letters = is_letter(glyph) ? letters + 1 : 0;
    }
    // Letters that only repeat are squares: OOQO.
    const int spare = has_any(field, "Q") && !has_any(field, "aeiu") ? 1 : 0;
    const bool repeats = length + spare > 3 && std::ssize(glyphs) < std::min(length, 3 + spare);
    if (!has_any(field, "23456789") && (repeats || (letters < 2 && !has_any(field, "01"))))
        return 's';
    const bool has_unit = is_letter(field.back()) && has_any(field, ".");
    return letters > 1 || has_unit ? 'w' : '?';
}

Token number_token(std::string_view text, int value) {
    // As in 1,000,000, and in the columns 0031.
    const bool is_large =
        value > 99 || text == "000" || (text.size() > 3 && has_only(text, "0123456789"));
    return {is_large ? 'N' : (value == 0 || value == 1 ? 'b' : 'n'), text, value};
}

bool ends_field(std::string_view text, std::size_t at) {
    return at >= text.size() || kind_of_byte(text[at]) != 0;
}

Token field_token(std::string_view text) {
    std::size_t size = 0;
    while (!ends_field(text, size)) size += text[size] == '\\' ? 2 : 1;
    Token token{'?', text.substr(0, size)};
    double value = 0;
    const char* end = token.text.data() + token.text.size();
    const bool has_digit = is_digit(text[text.size() > 1 && text[0] == '-' ? 1 : 0]);
    if (has_digit && std::from_chars(text.data(), end, value).ptr == end) {
        const double whole = std::clamp<double>(value, -Token::huge, Token::huge);
        return value == std::floor(value) ? number_token(token.text, whole) : token;
    }
    const bool is_missing =
        token.is({"none", "null", "nil", "nan", "na", "inf", "infinity", "true", "false", "#n/a",
                  "#ref!", "#div/0!", "#value!", "#num!", "#name?"});
    if (!is_missing) token.kind = kind_of_field(token.text);
    if (is_letter(text[0]) && text.substr(token.text.size()).starts_with('(')) token.kind = 'v';
    return token;
}

/// Three joined numbers are a date or a time. Two are a pair or a range, as in 1/4 and (1..4).
Token digits_token(std::string_view text) {
    std::size_t size = 0;
    int value = 0;
    for (; size < text.size() && is_digit(text[size]); ++size) {
        value = size < 9 ? value * 10 + text[size] - '0' : Token::huge;
    }
    const Token number = number_token(text.substr(0, size), value);
    const char joint = size < text.size() ? text[size] : ' ';
    if (!Set(":/-.")(joint)) return ends_field(text, size) ? number : field_token(text);
    while (size < text.size() && (is_digit(text[size]) || text[size] == joint)) ++size;
    const std::string_view run = text.substr(0, size);
    const bool has_three = ranges::count(run, joint) == 2 && is_digit(run.back());
    if (joint == '.') {
        const bool is_range =
            has_three && run.find("..") != npos && has_any(text.substr(size, 1), ",)");
        return is_range ? number : field_token(text);
    }
    if (has_three && size > 6 && (joint != '/' || ends_field(text, size))) return {'w', run};
    const bool is_pair = ranges::count(run, joint) == 1 && ends_field(text, size);
    return is_pair || joint == ':' ? number : field_token(text);
}

/// A row of truth values is a row of bits. One alone is a verdict.
void read_truths(TextLine& line) {
    const auto is_truth = [](const Token& token) {
        return token.kind == '?' && token.is({"true", "false"});
    };
    if (line.kinds.find('?') == npos || has_any(line.kinds, "w:") ||
        ranges::count_if(line.tokens, is_truth) < 4)
        return;
    for (std::size_t i = 0; i < line.kinds.size(); ++i) {
        if (!is_truth(line.tokens[i])) continue;
        line.tokens[i].value = line.tokens[i].is({"true"}) ? 1 : 0;
        line.tokens[i].kind = line.kinds[i] = 'b';
    }
}

}  // namespace

void cut_tokens(TextLine& line) {
    line.tokens.reserve(std::min<std::size_t>(line.text.size() + 1, 30));
    const char* end = line.text.data() + line.text.size();
    for (const char* at = line.text.data();; at += line.tokens.back().text.size()) {
        int gap = 0;
        for (; *at == ' ' || *at == '\t'; ++at) gap += *at == ' ' ? 1 : 256;
        const bool joins = gap == 0 && !line.tokens.empty() && line.tokens.back().is_number();
        Token& token = line.tokens.emplace_back(Token{.gap = gap});
        if (at == end) return read_truths(line);
        if (const char kind = kind_of_byte(*at); kind != 0 || (at[0] == '.' && at[1] == ' ')) {
            token = {kind != 0 ? kind : 's', {at, 1}};
        } else if (joins || (at[0] == '-' && at[1] == '>')) {
            token = {',', {at, at[0] == '.' ? 2U : 1U}};
        } else {
            token = is_digit(*at) ? digits_token({at, end}) : field_token({at, end});
        }
        token.gap = gap;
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
