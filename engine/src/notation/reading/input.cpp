#include "notation/reading/input.hpp"

namespace nqueens::reading {

/// A longer line comes in pieces. This is well past the widest row of a grid.
constexpr std::size_t max_piece = 65536;

Input::Input(std::streambuf& source, ReadOptions given)
    : options(std::move(given)), source_(source) {
    options.name = printable(options.name);
    try {
        for (const std::string& text : options.ignore) ignored_.push_back(users_pattern(text));
    } catch (const std::runtime_error& error) {
        refuse("bad pattern {}: {}", quote(options.ignore[ignored_.size()]), error.what());
    }
}

bool Input::take_piece() {
    const auto has = [this](std::size_t i) { return at_ + i < window_.size() || read_more(); };
    const auto is_text = [](unsigned char c) { return c >= ' ' || c == '\t'; };
    if (std::exchange(is_after_return_, false) && has(0) && window_[at_] == '\n') ++at_;
    if (!has(0)) return is_long = false;
    number += is_long ? 0 : 1;
    std::size_t length = 0;
    while (length < max_piece && has(length) && is_text(window_[at_ + length])) {
        const std::string_view unread = std::string_view(window_).substr(at_, max_piece);
        length = std::find_if_not(unread.begin() + length, unread.end(), is_text) - unread.begin();
    }
    line.assign(window_, at_, length);
    is_long = length == max_piece;
    is_unended = !is_long && !has(length);
    // A piece ends between two tokens.
    if (is_long) line.resize(std::min(line.find_last_of(" \t,;|)"), length - 1) + 1);
    at_ += line.size();
    if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);  // Files joined by cat have one each.
    rest = line;
    if (is_long || is_unended) return true;
    const char end = window_[at_++];
    if (end == '\x1b') give_up("the text has a terminal's escape codes; turn its colours off");
    if (end != '\n' && end != '\r' && end != '\f')
        give_up("byte " + quote({&end, 1}) + " is binary data; give a board as text, in UTF-8");
    is_after_return_ = end == '\r';
    return true;
}

bool Input::read_more() try {
    window_.erase(0, std::exchange(at_, 0));
    for (const std::size_t before = window_.size(); window_.size() == before;) {
        // More than a character's worth is left over only if iconv has halted there.
        if (bytes_.size() > (is_drained_ ? 0 : 3)) give_up("the UTF-16 is damaged; save as UTF-8");
        if (is_drained_) return false;
        has_ended = true;  // It stays so if the source throws.
        is_drained_ = source_.sgetc() == std::streambuf::traits_type::eof();
        std::string more(std::clamp<std::streamsize>(source_.in_avail(), 1, max_piece), '\0');
        if (!is_drained_) bytes_.append(more, 0, source_.sgetn(more.data(), std::ssize(more)));
        has_ended = false;
        if (!has_started_ && !is_drained_ && (bytes_ == "\xff" || bytes_ == "\xfe")) continue;
        const bool is_marked = bytes_.starts_with("\xff\xfe") || bytes_.starts_with("\xfe\xff");
        if (!std::exchange(has_started_, true) && is_marked) {
            iconv_t decoder = iconv_open("UTF-8", "UTF-16");
            if (reinterpret_cast<std::intptr_t>(decoder) == -1) give_up("save this as UTF-8");
            utf16_.reset(decoder);
        }
        std::string utf8 = utf16_ ? std::string(2 * bytes_.size(), 0) : std::exchange(bytes_, {});
        std::array ends{bytes_.data(), utf8.data()};
        std::array left{bytes_.size(), utf16_ ? utf8.size() : 0};
        if (utf16_) iconv(utf16_.get(), &ends[0], &left[0], &ends[1], &left[1]);
        bytes_.erase(0, bytes_.size() - left[0]);
        window_.append(utf8, 0, utf8.size() - left[1]);
    }
    return true;
} catch (const std::system_error& error) {
    throw_error(ErrorCode::system, "cannot read {}: {}", options.name, error.code().message());
}

bool Input::load() {
    while (is_finished && !has_ended) {
        while (is_long) take_piece();
        if (!take_piece()) {
            if (!comment_end_.empty()) give_up("a comment above is not closed");
            rest = {};
            return false;
        }
        // A search takes up to the square of the length, so it sees only the start of a line.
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
    if (is_long && !Set(" \t,;|)")(line.back())) give_up("a word is too long");
    if (is_long && take_piece()) return true;
    if (!crosses_lines) return false;
    rest = "\n";
    is_finished = std::exchange(is_at_break_, true);
    return load();
}

/// Blanks out the comments that have an end mark, and ends `rest` at any other.
void Input::cut_comments() {
    constexpr Set is_mark = "#%$/";
    unsigned char may_need = 0;  // With no branch, this loop is compiled to vectors.
    for (const char c : line) may_need |= c | 0x80 * int{(c >= '#' && c <= '%') || c == '/'};
    if (comment_end_.empty() && may_need < 0x80) return;
    if (line.find("\":") == npos) spell_in_ascii(line);  // The strings of JSON stay as they are.
    rest = line;
    bool is_quoted = false;
    for (std::size_t at = 0; at < rest.size(); ++at) {
        const std::string_view here = rest.substr(at);
        if (comment_end_.empty()) {
            is_quoted = is_quoted != (here[0] == '"');
            if (is_quoted || !is_mark(here[0]) || (at > 0 && !is_blank(line[at - 1]))) continue;
            if (here.starts_with("%*")) comment_end_ = "*%";
            if (here.starts_with("/*") && !here.starts_with("/*.")) comment_end_ = "*/";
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
        cells(R"(\S([\s,;|]+[^\s=,;|])*[\s,;|]*|\S\s+\d+:?[\s,;|][^a-zA-Z]*\d\W*|\S[QXOqxo#%]+)");
    const std::string head = line.substr(at, 200);
    if (!std::regex_search(head, opening) || std::regex_search(head, directive)) return false;
    // The mark may be a grid's sign, or stand in a number's place. ASP has drawings in comments.
    const bool is_asp = at == 0 && head[0] == '%' && !is_answer() && !is_mark("%");
    return is_in_statements || (is_asp && count_numbers(head) == 0) || !regex_match(head, cells);
}

void Input::pass_over(std::string_view text) {
    if (passed.size() < 500) passed.append(text.substr(0, 200)).append(" ");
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
