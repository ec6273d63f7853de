// What talk and labels are, and what they promise.

#include "notation/reading/forms.hpp"

namespace nqueens::reading {

std::string_view fault_of_talk(std::string_view text, bool as_label) {
    constexpr Set is_square_sign = "qx._", is_any_sign = "qxo._-+*#";
    bool has_word = as_label, has_square_sign = false;
    int numbers = 0, signs = 0;                    // Side by side.
    int depth = 0, numbers_in = 0, others_in = 1;  // In the last bracket.
    std::string_view word;
    for (bool may_trail = false; !text.empty();) {
        may_trail &= text[0] == '.';  // The dots of "Solving..." are no squares.
        const Token token = take_token(text);
        const bool is_number = token.kind == Kind::number || token.kind == Kind::square;
        numbers = token.has_letters() ? 0 : numbers + int{is_number};
        if (numbers > 1 + int{as_label}) return "it has numbers or squares side by side";
        if (token.kind == Kind::sign && !may_trail && is_any_sign(token.value)) {
            signs += static_cast<int>(token.text.size());
            has_square_sign |= is_square_sign(token.value) || token.text.find('Q') != npos;
            if (signs > 2 && has_square_sign) return "it has a run of a grid's signs";
        } else if (!token.is(is_padding)) {
            signs = 0, has_square_sign = false, may_trail |= token.kind != Kind::sign;
        }
        if (token.kind == Kind::word && std::exchange(word, token.text) == token.text)
            return "it repeats a word, as cells do";
        has_word |= token.kind == Kind::word && depth == 0;
        numbers_in += int{depth > 0 && is_number};
        others_in += int{token.has_letters() || token.kind == Kind::figure};
        if (token.is("([{") && depth++ == 0) numbers_in = others_in = 0;
        depth = std::max(0, depth - int{token.is(")]}")});
        if ((depth == 0 || text.empty()) && (others_in == 0 || numbers_in > 1))
            return "it has a bracket that is empty, or around numbers";
    }
    return has_word ? "" : "it has no word";
}

bool is_label(const Input& in, std::string_view label, const Token& next) {
    // With no sign to end it, a number on either side of its end may belong to the other side.
    const bool is_open = !label.empty() && is_letter(label.back()) && next.kind == Kind::number;
    if (is_open && !in.options.form && past(label, is_blank).find(' ') == npos) return false;
    const int most = is_open || in.wants(BoardForm::numbered) ? 0 : in.is_answer() ? 9 : 1;
    return fault_of_talk(label, true).empty() && count_numbers(label) <= most;
}

void require_talk(Input& in) {
    if (in.is_long) in.fail_here("only lists and statements may have lines of over 65,536 bytes");
    // With its comment, as what follows a # in talk may be a board.
    std::string_view fault = fault_of_talk(in.line);
    static const std::regex names_a_line(R"((^| )(rows?|cols?|columns?|rank|diag\w*) )");
    const int more = count_numbers(in.rest) - (in.is_answer() ? 2 : 1);
    const auto names_line = [&] { return regex_search(name_of(in.rest), names_a_line); };
    if (fault.empty() && more >= 0 &&
        (names_line() || (!in.is_answer() && (more > 0 || label_of(in.rest).ends_with('=')))))
        fault = "it may name a square";
    static const std::regex names_digits(R"(\b(solution|board|answer)[ #\d]*[:=]\W*\d{4,}\W*$)",
                                         std::regex::icase);
    const std::string_view tail = in.rest.substr(in.rest.size() - std::min(in.rest.size(), 200UL));
    const bool has_digits =
        std::ranges::count_if(tail.substr(tail.find_last_of(":=") + 1), is_digit) > 3;
    if (has_digits && regex_search(tail.begin(), tail.end(), names_digits))
        in.fail_here("these digits may be a board's columns", unclear_form);
    if (fault.empty()) return;
    in.fail_here(quote(in.line) + " is no board, and no talk as " += fault, unclear_text);
}

std::string_view label_of(std::string_view text) {
    const auto may_end = [](unsigned char c) { return c == ')' || (c > '9' && c != ']'); };
    const std::size_t last = text.rend() - std::find_if(text.rbegin(), text.rend(), may_end);
    std::size_t end = 0, opened = 0;
    int depth = 0;
    for (std::string_view rest = text; text.size() - rest.size() < last && !starts_json(rest);) {
        const Token token = take_token(rest);
        const std::size_t at = text.size() - rest.size();
        // A serial number's sign needs a blank after it, or it may be a damaged separator.
        const bool is_apart = end > 0 || rest.empty() || !is_digit(rest[0]);
        if (token.kind == Kind::word || (depth == 0 && token.is(":=)") && is_apart)) end = at;
        if (token.is(is_opener) && depth++ == 0) opened = at;
        if (token.is(is_closer) && depth > 0 && --depth == 0 && end >= opened) end = at;
    }
    return text.substr(0, end);
}

std::optional<int> named_size(std::string_view text) {
    text = past(text, is_padding);
    if (!take_start(text, "n") || !take_token(text).is("=:")) return {};
    const Token size = only_token(text);
    return size.kind == Kind::number ? std::optional(size.value) : std::nullopt;
}

std::string name_of(std::string_view text) {
    std::string name;
    text = text.substr(0, 700);
    Kind last = Kind::end;
    while (const Token token = take_token(text)) {
        if (std::exchange(last, token.kind) == Kind::number && name.empty() && token.is(":)"))
            name = "# ";
        if (token.has_letters()) (name += token.text) += ' ';
    }
    std::ranges::transform(name, name.begin(), lower);
    return name;
}

[[noreturn]] static void refuse_broken(Input& in, std::uint64_t line) {
    in.start = line;
    in.fail("this starts like a board's label or title, but has no board", unclear_text);
}

void Promises::add_talk(Input& in, std::string name) {
    const std::string last = std::exchange(title, std::move(name));
    const std::uint64_t line = std::exchange(title_line, in.number);
    for (std::size_t end = last.find(' '); end != npos; end = last.find(' ', end + 1)) {
        if (made.contains(last.substr(0, end + 1))) refuse_broken(in, line);
    }
    if (!last.empty() && boardless.size() < most_talk) boardless.emplace(last, line);
}

void Promises::add_board(Input& in, const std::string& label) {
    if (title.empty() && label.empty()) return;
    const std::string last = std::exchange(title, {});
    if (!label.empty() && last.starts_with(label)) refuse_broken(in, title_line);
    for (const std::string* name : {&last, &label}) {
        if (name->empty() || made.size() == most_talk || !made.insert(*name).second) continue;
        const auto talk = boardless.lower_bound(*name);
        if (talk != boardless.end() && talk->first.starts_with(*name))
            refuse_broken(in, talk->second);
    }
}

}  // namespace nqueens::reading
