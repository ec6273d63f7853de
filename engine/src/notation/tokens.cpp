// A line loses its comments and becomes tokens, in the same way whatever form it turns out to have.

#include "notation/tokens.hpp"

namespace nqueens::notation {
namespace {

/// Whether signs are a word, by their neighbours: `q =`, `x[0]`, `c(`, `0.1 s`, `8 x 8`, `Try 1 -
/// 2`, `Size: 10x10`, `array1d(1..10`.
bool is_name(const Token& token, std::string_view after, const Token& before, bool has_words) {
    if (token.kind == Kind::fen) return false;
    if (is_letter(token.text[0]) && (after.starts_with('(') || after.starts_with('['))) return true;
    if (token.kind == Kind::signs && has_words && token.text[0] == '1' && token.text.size() > 4) {
        const std::size_t half = token.text.size() / 2;
        if (lower(token.text[half]) == 'x')
            return token.text.ends_with(token.text.substr(0, half)) && !before.is({"\"", "'"});
        return before.is('(') && token.text.starts_with("1..1");
    }
    if (token.text.size() > 1 || token.is_number()) return false;
    after = trimmed(after);
    if (token.is('-')) return has_words && has_any(after, "23456789") && is_digit(after[0]);
    if (has_any(after.substr(0, 1), ":=")) return is_letter(token.text[0]);
    if (token.is('x')) return before.value > 1 && after.starts_with(before.text);
    return token.is('s') && before.is_cell() && before.kind != Kind::signs;
}

/// The form of the statement that a word names, if any, given what stands after it.
std::optional<BoardForm> stated_form(const Token& name, std::string_view after, bool is_first) {
    const bool is_title =
        after.starts_with(" (") && after.substr(0, 16).find(").") == npos;  // Board (1)
    after = trimmed(after);
    const std::string_view inside = after.substr(0, after.find(')'));
    if (after.starts_with('(') && !is_title && name.is({"num", "board", "block", "queen"}) &&
        has_only(inside, "(-0123456789,. \t") && ranges::count(inside, ',') < 2)
        return BoardForm::asp;
    if (!after.starts_with('=')) return {};
    const Words names{"init", "blocks", "diags", "numdiags", "letting"};
    const std::string_view more = past(after, "=0123456789.,; \t\"");
    const bool is_alone = more.empty() || Set("#%$/")(more[0]) || field_token(more).is(names);
    const bool is_list =
        name.is({"numdiags"}) || !has_any(past(after, "= ").substr(0, 1), "0123456789");
    if (name.is({"n"}) ? is_first && is_alone : name.is(names) && is_list) return BoardForm::csplib;
    return {};
}

struct Scanner {
    Text& text;
    const ReadOptions& options;
    TextLine& line;
    std::string_view rest = line.text;
    Token before = {};
    char mark = 0, lone = 0;  ///< The one that opened the string, and one that has no partner.
    bool is_drawn = false;    ///< The comments' signs in this line are squares.
    int truths = 0;

    void blank_out(std::size_t length) {
        if (!line.closer.empty()) {
            const std::size_t end = rest.find(line.closer, length);
            length = end == npos ? rest.size() : end + 2;
            if (end != npos || (line.closer == "\n" && !line.goes_on)) line.closer = {};
        }
        const auto& tell = options.on_passed_over;
        if (length > 1 && tell) tell(line.number, quote(rest.substr(0, length)));
        std::fill_n(line.text.begin() + (rest.data() - line.text.data()), length, ' ');
        line.is_comment |= length > 0 && trimmed(line.text).empty();
    }

    /// Returns whether a comment starts here.
    bool blank_comment(char previous) {
        if (mark != 0 || is_drawn || (rest[0] == '#' && Set(",;|")(previous))) return false;
        const bool is_mark = options.queen_mark[0] == rest[0] || options.block_mark[0] == rest[0];
        if (is_mark && has_only(line.text, "#%$QqXx01.-_+*|,; \t")) return false;
        // With no end before the next like it, %*** is only a line of stars.
        const char* closer = rest[0] == '%' ? "*%" : "*/";
        const bool opens = (rest.starts_with("%*") || rest.starts_with("/*")) &&
                           (rest.find(closer, 2) != npos ||
                            text.holds(closer, rest.starts_with("%**") ? "%*" : ""));
        const std::size_t length = opens ? 2 : comment_length(line, rest, before);
        is_drawn = length == npos;
        if (opens || (line.goes_on && length == rest.size())) line.closer = opens ? closer : "\n";
        if (!is_drawn) blank_out(length);
        return !is_drawn && length > 0;
    }

    /// Takes blanks, comments, separators, what joins two numbers, and a bracket's full stop.
    Token take_gap() {
        const char* const start = rest.data();
        const bool joins =
            before.kind == Kind::close ? *start == '.' : before.is_number() && Set("/-")(*start);
        char parting = joins ? *start : ' ';
        for (rest.remove_prefix(joins ? 1 : 0); !rest.empty(); rest.remove_prefix(1)) {
            const char* at = rest.data();
            if (*at == ':' || *at == '=') {
                parting = ':';
            } else if (Set(",;|<>")(*at) || (*at == '-' && at[1] == '>')) {
                if (parting == ' ') parting = *at == ',' && at[1] == ' ' ? '~' : *at;
            } else if (!Set(" \t")(*at) &&
                       !(Set("#%$/`")(*at) && blank_comment(at > start ? at[-1] : ' '))) {
                break;
            }
        }
        return {.parting = parting, .gap = {start, rest.data()}};
    }

    /// A key's string is never looked into. A mark that has no partner is passed over as a word.
    Token string_token() {
        if (mark != 0 || rest[0] == lone) return {Kind::word, rest.substr(0, 1)};
        std::size_t end = 1;
        while (end < rest.size() && rest[end] != rest[0]) end += rest[end] == '\\' ? 2 : 1;
        if (end >= rest.size()) lone = rest[0];
        if (end >= rest.size()) return {Kind::word, rest.substr(0, 1)};
        if (before.kind == Kind::key) return {Kind::word, rest.substr(0, end + 1)};
        if (line.braces > 0 && trimmed(rest.substr(end + 1)).starts_with(':'))
            return {Kind::key, rest.substr(0, end + 1), static_cast<int>(BoardForm::json)};
        mark = rest[0];
        return {Kind::open, rest.substr(0, 1)};
    }

    Token next_token(char parting) {
        const char first = rest[0];
        if (Set("([{)]}")(first) || first == mark) {
            if (first == mark) mark = 0;
            line.braces = std::max(0, line.braces + int{first == '{'} - int{first == '}'});
            return {Set("([{")(first) ? Kind::open : Kind::close, rest.substr(0, 1)};
        }
        if (first == '"' || first == '\'') return string_token();
        // The FENs of the smallest boards show only by the fields after them.
        if (Set("12Qq")(first) && (line.tokens.empty() || parting == ':') &&
            rest.substr(0, 8).find(" w -") != npos)
            return {Kind::fen, rest.substr(0, rest.find(' '))};
        Token token =
            field_token(rest, before.is_number() && rest.data()[-1] == parting ? parting : ' ');
        if (token.is_number()) return token;
        const std::string_view after = rest.substr(token.text.size());
        if (is_name(token, after, before, line.has_words)) token.kind = Kind::word;
        const bool is_first =
            before.kind == Kind::end || before.kind == Kind::close || line.has_statements;
        const auto form =
            token.kind == Kind::word ? stated_form(token, after, is_first) : std::nullopt;
        if (form || before.is({"letting"})) {
            token = {Kind::key, token.text, static_cast<int>(form.value_or(BoardForm::csplib))};
            line.has_statements = true;
        }
        if (token.kind == Kind::square && after.starts_with('|') && has_only(token.text, "01QqXx"))
            token.kind = Kind::signs;
        truths += token.kind == Kind::odd && token.is({"true", "false"}) ? 1 : 0;
        return token;
    }

    /// A short cut for most tokens: a number or a dot, with one plain separator on either side.
    void take_plain() {
        const char* gap = rest.data();
        while (*gap == ' ' || *gap == ',' || *gap == '|') {
            const char* sign = gap + int{gap[0] == ' ' && gap[1] == '|'};
            const bool is_spaced = *sign != ' ' && sign[1] == ' ';
            const char *first = sign + (is_spaced ? 2 : 1), *end = first + int{*first == '.'};
            int value = 0;
            for (; is_digit(*end) && *first != '.' && end < first + 9; ++end)
                value = 10 * value + *end - '0';
            if (end == first || (*end != 0 && !Set(" ,|])")(*end))) break;
            const Kind kind = *first == '.' ? Kind::signs : kind_of_number({first, end}, value);
            line.tokens.emplace_back(kind, std::string_view(first, end), value,
                                     is_spaced && *sign == ',' ? '~' : *sign,
                                     std::string_view(gap, first));
            gap = end;
        }
        rest.remove_prefix(gap - rest.data());
    }

    void scan() {
        if (!line.closer.empty()) blank_out(0);
        Token gap = take_gap();
        for (; !rest.empty(); gap = take_gap()) {
            before = next_token(gap.parting);
            before.parting = gap.parting;
            before.gap = gap.gap;
            rest.remove_prefix(before.text.size());
            if (before.kind == Kind::fen && (rest.starts_with(" w ") || rest.starts_with(" b ")))
                rest = past(rest, " -wbKQkq0123456789");
            line.has_words |= before.kind == Kind::word || before.kind == Kind::key;
            line.tokens.push_back(before);
            take_plain();
            before = line.tokens.back();
        }
        bool has_spaces = false;
        for (Token& token : line.tokens) {
            has_spaces |= &token != line.tokens.data() && token.gap.starts_with(' ') &&
                          !has_any(token.gap, "\t");
            // A row of truth values is a row of bits. One alone is a verdict.
            if (truths > 3 && line.braces == 0 && token.is({"true", "false"}))
                token = {Kind::bit, token.text, int{token.is({"true"})}, token.parting, token.gap};
        }
        const auto has = [&](char sign) { return line.text.find(sign) != npos; };
        line.bars = has('|') ? ranges::count(line.text, '|') : 0;
        line.separator = has('|') ? '|' : has(',') || has(';') ? ',' : has_spaces ? 0 : '\t';
        line.tokens.insert(line.tokens.end(), {gap, {}, {}});
    }
};

}  // namespace

bool take_line(Text& text, const ReadOptions& options, TextLine& line) {
    const bool is_there = text.take(line);
    if (!is_there) line.text.clear();
    line.goes_on &= is_there;
    line.tokens.clear();
    line.has_words = line.has_statements = line.is_comment = line.has_doubt = false;
    spell_in_ascii(line.text);
    // Beside a queen, with no word or number, these are shading and no punctuation.
    constexpr Set shading(":=/");
    const bool is_drawn = has_only(line.text, "Qq:=/.-_#| \t") && has_any(line.text, "Qq") &&
                          has_any(line.text, ":=|");
    if (is_drawn && ranges::count_if(line.text, shading) > 1)
        ranges::replace_if(line.text, shading, '~');
    Scanner{text, options, line}.scan();
    return is_there;
}

}  // namespace nqueens::notation
