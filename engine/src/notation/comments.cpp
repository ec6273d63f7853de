// The signs that start comments also number boards and draw squares: `# Q # #` is a row. `# . Q .`
// may be a row or not, so its grid decides.

#include "notation/tokens.hpp"

namespace nqueens::notation {
namespace {

/// How much of `rest` is a comment's sign put to another use: `Board #1`, `#1:`, Lisp's `#(1 3)`,
/// `50 % done`, or a debugger's `$1 =`. 0 if it is not.
std::size_t sign_length(const TextLine& line, std::string_view rest, const Token& before) {
    const std::string_view digits = past(rest.substr(rest.starts_with("$VAR") ? 4 : 1), " ");
    const std::string_view after = past(digits, "0123456789");
    const bool is_numbered = after.size() < digits.size(), is_tight = !rest.starts_with("# ");
    if (rest[0] == '$') return int{is_numbered && rest[1] != ' ' && after.starts_with(" = ")};
    if (rest[0] == '%') {
        const bool is_share =
            rest.starts_with("%:") || (line.tokens.size() == 1 && has_any(rest, "["));
        return int{before.is_number() && is_share};
    }
    if (!is_numbered) {
        const bool is_vector = rest.starts_with("#(") && has_only(rest, "#(0123456789 )");
        return int{is_vector || (before.kind == Kind::word && rest.starts_with("#:"))};
    }
    const bool ends_label = has_any(after.substr(0, 1), ":)") || past(after, ". ").starts_with('[');
    const bool follows_list =
        line.tokens.size() > 2 && before.is_number() && line.tokens.end()[-2].is_number();
    if (before.kind != Kind::word) return int{is_tight && ends_label && !follows_list};
    // The serial number goes too, if it would otherwise join the columns.
    return has_any(past(after, " \t").substr(0, 1), "0123456789") ? rest.size() - after.size() : 1;
}

}  // namespace

std::size_t comment_length(TextLine& line, std::string_view rest, const Token& before) {
    if (rest.starts_with("#const n=") || rest.starts_with("#const n =")) return rest.find(' ');
    if (rest.starts_with("#show") || rest.starts_with("#const"))  // ASP's end at a full stop
        return std::min(rest.find('.'), rest.size() - 1) + 1;
    if (rest.starts_with("//") || rest.starts_with("```")) return rest.size();
    const std::string_view word = rest.substr(0, rest.find_first_of(",;\t"));
    if (!Set("#%$")(rest[0]) || is_one_of(word, {"#n/a", "#ref!", "#div/0!", "#value!"})) return 0;
    if (const std::size_t length = sign_length(line, rest, before); length > 0) return length;
    const bool is_first = line.tokens.empty();
    const std::string_view list = past(rest, "# 0123456789");
    line.has_doubt = rest.starts_with("# ") && list.size() > 6 && is_digit(list.data()[-1]) &&
                     Set(":)")(list[0]) && has_only(list, ":)[], 0123456789");
    const bool is_even = line.text.find("##") == npos || !has_any(trimmed(line.text), " ");
    if (is_even && ranges::count(line.text, '#') > 2 && ranges::count_if(line.text, is_letter) == 1)
        return npos;
    const char* body = line.tokens.size() > 1 ? line.tokens[1].text.data() : rest.data();
    const auto is_text = [](unsigned char c) {  // Symbols and emoji start with 0xe2 or 0xf0.
        if (c >= 0xc0) return c != 0xe2 && c != 0xf0;
        return Set("23456789([:=")(c) || (c < 0x80 && is_letter(c) && !Set("QqXxOo")(c));
    };
    const bool is_bare = rest.size() < 4 && has_only(rest.substr(1), " 01");
    if (line.goes_on || (is_bare && (is_first || rest.size() > 2))) return rest.size();
    if (std::any_of(body, rest.data() + rest.size(), is_text)) return rest.size();
    const auto signs = has_any(rest, "QqXxOo") ? ranges::count(rest, rest[0]) : 0;
    const bool is_title = !is_even && rest.starts_with("##") && !has_any(rest, "|");
    line.is_comment = is_first && (is_title || signs < (has_any(rest, ".-_") ? 3 : 2));
    return npos;
}

}  // namespace nqueens::notation
