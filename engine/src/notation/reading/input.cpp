#include "notation/reading/input.hpp"

namespace nqueens::reading {

Input::Input(std::streambuf& source, ReadOptions given)
    : options(std::move(given)), source_(source) {
    options.name = printable(options.name);
    try {
        for (const std::string& pattern : options.ignore) ignored_.emplace_back(pattern);
    } catch (const std::regex_error& error) {
        refuse("{} is no regular expression: {}", quote(options.ignore[ignored_.size()]),
               error.what());
    }
}

bool Input::load() {
    while (is_finished && !has_ended) {
        while (is_long) take_piece();
        if (!take_piece()) {
            if (!comment_end_.empty()) give_up("a comment above is not closed");
            rest = {};
            return false;
        }
        // std::regex takes stack for each character, so it sees only the start of a line.
        const auto finds = [&](auto& regex) { return regex_search(line.substr(0, 1000), regex); };
        if (std::ranges::any_of(ignored_, finds)) {
            pass_over(line);
            continue;
        }
        cut_comments();
        is_finished = rest.size() < line.size() && has_only(rest, is_padding);
        if (is_long) rest = line;  // Its other pieces would not know of a comment.
        is_at_break_ = false;
    }
    return !has_ended;
}

bool Input::refill(bool crosses_lines) {
    if (is_long && !has_only(line.substr(line.size() - 1), " \t,;|)"))
        give_up("a word is too long");
    if (is_long && take_piece()) return true;
    if (!crosses_lines) return false;
    rest = "\n";
    is_finished = std::exchange(is_at_break_, true);
    return load();
}

/// Blanks out the comments that have an end mark, and ends `rest` at any other.
void Input::cut_comments() {
    static constexpr Set is_mark = "#%$/";
    const auto is_plain = [](char c) { return (c & 0x80) == 0 && !is_mark(c); };
    if (comment_end_.empty() && std::ranges::all_of(line, is_plain)) return;
    if (line.find("\":") == npos) spell_in_ascii(line);  // The strings of JSON stay as they are.
    rest = line;
    bool is_quoted = false;
    for (std::size_t at = 0; at < rest.size(); ++at) {
        const std::string_view here = rest.substr(at);
        if (comment_end_.empty()) {
            is_quoted = is_quoted != (here[0] == '"');
            if (is_quoted || !is_mark(here[0]) || (at > 0 && !is_blank(line[at - 1]))) continue;
            if (here.substr(1, 1) == "*" && here[0] != '#' && here[0] != '$')
                comment_end_ = here[0] == '/' ? "*/" : "*%";
            if (comment_end_.empty() && is_comment(at)) rest = rest.substr(0, at), pass_over(here);
        }
        if (comment_end_.empty()) continue;
        const std::size_t length = std::min(here.find(comment_end_), here.size()) + 2;
        pass_over(here.substr(0, length));
        if (length <= here.size()) comment_end_ = {};
        std::fill_n(line.data() + at, std::min(length, here.size()), ' ');
    }
}

bool Input::is_comment(std::size_t at) const {
    static const std::regex opening(R"(^(#+|%+|//+|\$(?=\s))(\s|$|[a-zA-Z]{3,}([\s:]|$)))"),
        directive(R"(^#(show|const|include|external)\b)"),
        cells(R"(\S([\s,;|]+[^\s=])*[\s,;|]*|\S\s+\d+:?[^\d:/.-][^a-zA-Z]*\d\W*|\S[QXOqxo#%]+)");
    const std::string head = line.substr(at, 200);
    if (!std::regex_search(head, opening) || std::regex_search(head, directive)) return false;
    // The mark may be a grid's sign, or stand in a number's place. ASP has drawings in comments.
    const bool is_asp = at == 0 && head[0] == '%' && !is_answer() && !is_mark("%");
    return is_in_statements || (is_asp && count_numbers(head) == 0) ||
           !std::regex_match(head, cells);
}

void Input::pass_over(std::string_view text) const {
    if (options.on_passed_over) options.on_passed_over(number, quote(text));
}

void Input::fail(std::string_view cause, Reason why, std::uint64_t at) const {
    refuse(why, "{}:{}: {}", options.name, at > 0 ? at : start, cause);
}

void Input::fail_here(std::string_view cause, Reason why) {
    // If a list breaks off where a line starts, that line may well hold the next board.
    is_finished |=
        closers.empty() || number == start || is_at_break_ || rest.size() + 1 < line.size();

    rest = line;
    closers.clear();
    is_mid_list = false;
    has_ended = has_ended || is_long || is_in_statements;  // The rest is in doubt, or endless.
    fail(cause, why, is_finished ? number : start);
}

void Input::expected(std::string_view what) {
    const std::string found = has_only(rest, " \t\n") ? "the end" : quote(rest);
    fail_here(fmt::format("expected {}, but found {}", what, found));
}

void Input::give_up(std::string_view cause) {
    has_ended = is_finished = true;
    start = std::max<std::uint64_t>(number, 1);
    fail_here(cause);
}

void Input::limit_rows(std::size_t rows, int most) {
    most = std::min(most, options.max_size);
    if (std::cmp_less_equal(rows, most)) return;
    has_ended = !closers.empty();
    fail_here(fmt::format("the board has more than {} rows, the limit", most));
}

}  // namespace nqueens::reading
