#include "notation/input.hpp"

#include <utility>

namespace nqueens::notation {
namespace {

std::string kinds_of(std::string_view text) {
    TextLine line;
    line.text = text;
    cut_tokens(line);
    return line.kinds;
}

/// How long the comment is that starts at `at`: 0 for none, and npos for none on all the line. Its
/// signs also draw squares and number boards: `# Q # #` is a row, and `Board #1` a label. `# . Q .`
/// could be a row or a comment, so its grid decides.
std::size_t comment_length(TextLine& line, std::size_t at) {
    const std::string_view rest = std::string_view(line.text).substr(at);
    if (rest.starts_with("#const n=") || rest.starts_with("#const n =")) return rest.find(' ');
    if (rest.starts_with("#show") || rest.starts_with("#const")) {  // ASP's end at a full stop
        return std::min(rest.find('.'), rest.size() - 1) + 1;
    }
    if (rest.starts_with("//") || rest.starts_with("```")) return rest.size();
    const bool is_sheet_error =
        rest.size() > 3 && rest[1] > '@' && kinds_of(rest)[0] == '?';  // #N/A
    if (!Set("#%$")(rest[0]) || is_sheet_error) return 0;
    const std::string left = kinds_of(line.text.substr(0, at));
    const std::string right = kinds_of(rest.substr(1)) + "  ";
    // A vector of Lisp's, and a percentage before a list.
    const bool is_vector =
        rest.starts_with("#(") && right.starts_with("(") && !has_any(right, ",ws");
    if (is_vector || (rest[0] == '%' && left == "n" && has_any(rest, "["))) return 1;
    const bool leads = left.empty() && is_digit(line.text[at + 1]) && Set(":()")(right[1]);
    if (rest[0] == '#' && (leads || (left.ends_with('w') && Set("bnN")(right[0])))) return 1;
    const std::string others = left.substr(left.size() > 1) + right;  // but for a label
    const bool has_signs = right.size() > 3 || has_any(rest, "Q") || ranges::count(rest, '#') > 1
                               ? has_only(others, "sb, ")
                               : has_only(others, "s, ");
    if (!has_signs || line.goes_on || trimmed(line.text).size() == 1) return rest.size();
    const bool has_piece = ranges::any_of(rest, [](unsigned char c) { return is_letter(c); });
    const auto signs = ranges::count(rest, rest[0]);
    line.is_comment = left.empty() && (!has_piece || signs < (has_any(rest, ".-_") ? 3 : 2));
    return npos;
}

/// Where the next comment may start: at its sign, set off from the text before, and not in quotes.
std::size_t find_comment(std::string_view text, std::size_t at) {
    for (bool is_quoted = false; at < text.size(); ++at) {
        if (!Set("\"#%$/`")(text[at])) continue;
        if (text[at] == '"') is_quoted = !is_quoted && text.find('"', at + 1) != npos;
        const char before = at > 0 && text[at] != '$' ? text[at - 1] : ' ';
        const bool is_set_off = Set(" \t.)]")(before) || (text[at] != '#' && Set(",;")(before));
        if (is_set_off && !is_quoted && text[at] != '"') return at;
    }
    return npos;
}

}  // namespace

void Input::strip_comments(TextLine& line) {
    std::string& text = line.text;
    const auto take_out = [&](std::size_t at, std::size_t length) {
        const auto& tell = options.on_passed_over;
        if (length > 1 && tell) tell(line.number, quote(text.substr(at, length)));
        text.replace(at, length, length, ' ');
        line.is_comment |= length > 0 && trimmed(text).empty();
    };
    const auto take_out_to_closer = [&](std::size_t at, std::size_t inside) {
        const std::size_t end = text.find(closer_, inside);
        take_out(at, (end == npos ? text.size() : end + 2) - at);
        if (end != npos || (closer_ == "\n" && !line.goes_on)) closer_ = {};
    };
    if (!closer_.empty()) take_out_to_closer(0, 0);
    for (std::size_t at = find_comment(text, 0); at != npos; at = find_comment(text, at + 1)) {
        // With no end, %*** is only a line of stars.
        const char* closer = text[at] == '%' ? "*%" : "*/";
        const bool opens = text[at] == closer[1] && text[at + 1] == '*';
        if (opens && (text.find(closer, at + 2) != npos || text_.holds(closer))) {
            closer_ = closer;
            take_out_to_closer(at, at + 2);
            continue;
        }
        const std::size_t length = comment_length(line, at);
        if (length == npos) return;
        if (line.goes_on && length == text.size() - at) closer_ = "\n";
        take_out(at, length);
    }
}

TextLine& Input::read_up_to(std::size_t ahead) try {
    while (ahead >= lines_.size() && (lines_.empty() || lines_.back().shape != Shape::end)) {
        TextLine fresh;
        const bool is_there = !is_closed && text_.take(fresh);
        spell_in_ascii(fresh.text);
        strip_comments(fresh);
        cut_tokens(lines_.emplace_back(std::move(fresh)));
        if (is_there) find_shape(lines_.back());
    }
    return lines_[std::min(ahead, lines_.size() - 1)];
} catch (...) {
    close();
    throw;
}

std::optional<BoardRecord> Input::take_repeat() {
    if (!lines_.empty() || !closer_.empty() || is_closed || size) return {};
    if (std::exchange(line_to_learn, 0) == dropped_.number && dropped_.number > 0)
        repeats.learn(dropped_.text, last.size, last.form == BoardForm::json);
    std::string_view text = text_.ahead();
    std::optional<Columns> columns = repeats.take(text);
    if (!columns) return {};
    return BoardRecord{std::move(*columns), text_.skip_line(text.data()), *last.form};
}

std::size_t Input::solid(std::size_t ahead) {
    const auto is_light = [](Shape shape) { return shape == Shape::blank || shape == Shape::rule; };
    while (ahead < max_talk && is_light(line(ahead).shape)) ++ahead;
    return ahead;
}

void Input::drop(std::size_t lines) {
    for (; lines > 0 && line().shape != Shape::end; --lines) {
        dropped_ = std::move(lines_.front());
        lines_.pop_front();
    }
}

Found Input::pass_over() {
    const std::string_view text = trimmed(line().text);
    if (options.on_passed_over && !text.empty()) options.on_passed_over(line().number, quote(text));
    drop();
    return {};
}

Found Input::pass_talk() {
    talk_line = start;
    talk_text.assign(trimmed(line().text).substr(0, 40));
    return pass_over();
}

Found Input::refuse(std::size_t lines) {
    const std::string text = quote(trimmed(line().text));
    drop(lines);
    fail(start, text + " may hold a board, in no known form; if not, start it with #");
}

Found Input::take_size(int rows, bool is_named) {
    const int above = size_is_named && talk_line < size_line ? size.value_or(rows) : rows;
    is_named ? drop() : void(pass_over());
    fail_if(above != rows, start, "the board has two sizes, {} and {}", above, rows);
    set_size(rows, is_named);
    return {};
}

const Token& Input::peek(bool across) {
    while (line().at == line().kinds.size() || line().is_comment) {
        if (line().shape == Shape::end || !(across || line().goes_on)) break;
        drop();
        line().at = 0;
    }
    return line().tokens[line().at];
}

const Token& Input::take(bool across) {
    const Token& token = peek(across);
    if (token.kind != 0) ++line().at;
    return token;
}

void Input::end_tokens() {
    TextLine& rest = line();
    if (rest.shape == Shape::end) return;
    if (rest.at == 0) return find_shape(rest);
    while (rest.tokens[rest.at].is_any(",)") || rest.tokens[rest.at].is('.')) ++rest.at;
    if (rest.at == rest.kinds.size()) return drop();
    find_shape(rest, !rest.tokens[rest.at].is({"[", "{"}));
    if (rest.shape < Shape::row) rest.shape = Shape::talk;
}

void Input::give_up(const std::string& cause) {
    const std::uint64_t at = line().number;
    close();
    fail(at, cause);
}

void Input::warn(std::uint64_t at, Reason reason, const std::string& cause) {
    const bool is_new = warned_.insert(cause).second;
    if (is_new && options.on_warning) options.on_warning(text_.error(at, cause, reason));
}

void Input::require_board_size(std::uint64_t at, std::size_t rows) const {
    fail_if(rows > Board::max_size, at,
            "the board has more than 1000 rows, this form's limit; queens and blocks are searched "
            "up to 64");
}

}  // namespace nqueens::notation
