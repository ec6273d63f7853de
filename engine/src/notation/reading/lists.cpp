// A list is numbers or chess squares with one kind of separator, in any brackets or none. It is a
// board's columns, unless it is a pair or a matrix's row: those are gathered into a board until the
// bracket around them closes. Only a list in brackets goes on past the end of its line.

#include "notation/reading/forms.hpp"

namespace nqueens::reading {
namespace {

struct List {
    std::vector<int> entries{};
    bool has_squares = false;
    bool is_paired = false;  ///< It is one pair, or two separators take turns, as in `0,1 1,3`.
    bool is_last = false;    ///< Of those in its bracket, or on its line.
};

void open_brackets(Input& input) {
    static constexpr Set may_precede = " \t\n\"'|";
    while (is_opener(input.skip(may_precede, !input.closers.empty())) && !starts_json(input.rest)) {
        if (input.closers.size() == 8) input.give_up("the lists are nested too deeply");
        input.closers += input.rest[0] == '(' ? ')' : static_cast<char>(input.rest[0] + 2);
        input.rest.remove_prefix(1);
    }
}

/// Goes on to the next list or the end of the line, and adds the brackets that close to `closed`.
int close_brackets(Input& input, int closed) {
    static constexpr Set may_follow = " \t\n\"',;|";
    for (;; input.rest.remove_prefix(1)) {
        const bool is_open = !input.closers.empty();
        const char next = input.skip(may_follow, is_open);
        input.is_mid_list = is_opener(next) && closed > 0;
        input.is_finished = next == 0;
        if (input.is_mid_list || (next == 0 && !is_open)) return closed;
        if (is_open ? next != input.closers.back() : next != '.' || closed == 0)
            input.expected(is_open ? fmt::format("a number or '{}'", input.closers.back())
                                   : "a number");
        if (is_open) input.closers.pop_back(), ++closed;
    }
}

/// Takes what follows an entry. Gives a code for its separator, and how many blanks it has.
std::pair<int, int> take_gap(Input& input) {
    static constexpr Set is_quote = "\"'", is_gap = " \t\n,;|:";
    // NumPy writes 3 as `3.`, and a serial number may be `3.` too.
    const int dot = input.rest.starts_with('.') ? 256 : 0;
    input.rest.remove_prefix(dot / 256);
    int separator = 0, blanks = 0, separators = 0;
    char next = 0;
    for (; is_gap(next = input.skip(is_quote, !input.closers.empty()));
         input.rest.remove_prefix(1)) {
        if (next == ' ' || (next < ' ' && (separator > ' ' || !input.closers.empty())))
            ++blanks;
        else
            separator = next, ++separators;
    }
    if (separators > 1 && next != 0 && !is_closer(next))
        input.fail_here("a cell of the list is empty");
    return {separator + dot, blanks};
}

List take_list(Input& input, std::size_t taken) {
    open_brackets(input);
    const Kind kind = first_token(input.rest).kind;
    if (kind != Kind::number && kind != Kind::square) input.expected("a whole number");
    List list{.has_squares = kind == Kind::square};
    list.entries.reserve(32);
    std::array<std::pair<int, int>, 2> gaps{};  // The first two.
    const std::size_t longest = input.wants(BoardForm::digits) ? 1 : npos;
    bool take_turns = true, is_first_apart = true;
    for (std::pair<int, int> gap;; gap = take_gap(input)) {
        const Token token = first_token(input.rest.substr(0, longest));
        if (token.kind != kind) break;
        const std::size_t count = list.entries.size();
        if (count == 1 || count == 2) gaps[count - 1] = gaps[1] = gap;
        take_turns = take_turns && (count == 0 || gap.first == gaps[(count - 1) % 2].first);
        is_first_apart = is_first_apart && (count < 2 || gap.second < gaps[0].second);
        if ((taken + count) % 2048 < 2) input.limit_rows((taken + count) / 2, max_columns_size);
        list.entries.push_back(token.value);
        input.rest.remove_prefix(token.text.size());
    }
    const std::size_t count = list.entries.size();
    const bool is_even =
        take_turns && gaps[0].first == gaps[1].first && (count < 3 || !is_first_apart);
    list.is_paired = take_turns && count % 2 == 0 && (count == 2 || gaps[0].first != gaps[1].first);
    list.is_last = close_brackets(input, 0) != 1 || !input.is_mid_list;
    if (input.options.form) list.is_paired = input.wants(BoardForm::pairs);
    input.require(is_even || list.is_paired || input.options.form || list.has_squares, unclear_form,
                  "the list's separators differ, so it may start with a serial number");
    return list;
}

/// Whether the next line that is not empty is one pair.
bool has_pair_next(Input& input) {
    while (input.load() && has_only(input.rest, is_padding) && !input.is_long)
        input.is_finished = true;
    return input.load() && has_only(input.rest, "0123456789 \t,;|\"'.()[]{}<>") &&
           count_numbers(input.rest) == 2;
}

Found read_pairs(Input& input, List list, bool is_nested) {
    const bool has_a_line_each = !is_nested && list.is_last && list.entries.size() == 2;
    const std::size_t enough = input.size ? 2 * static_cast<std::size_t>(*input.size) : SIZE_MAX;
    Pairs all = list.entries;
    while (list.entries.size() == 2 &&
           (!list.is_last || (has_a_line_each && all.size() < enough && has_pair_next(input)))) {
        list = take_list(input, all.size());
        if (list.has_squares || list.entries.size() != 2)
            input.fail_here("each pair needs two numbers");
        all.insert(all.end(), list.entries.begin(), list.entries.end());
    }
    if (!input.size && !input.options.form && all.size() == 2 && std::ranges::max(all) < 3)
        return of_columns(input, BoardForm::columns, all);
    input.require(all.size() % 2 == 0, "the last pair has only one number");
    const int base = base_of(input, all, input.size.value_or(all.size() / 2),
                             input.size ? input.options.base : 0);
    return of_pairs(input, BoardForm::pairs, input.size, std::move(all), {}, base);
}

Found read_matrix(Input& input, List list) {
    const std::size_t size = list.entries.size();
    input.limit_rows(size, Board::max_size);
    std::u32string signs;
    for (;; list = take_list(input, 0)) {
        for (const int entry : list.entries) signs += U'0' + entry;
        const bool is_full = signs.size() == size * size;
        if (list.entries.size() != size || std::ranges::max(list.entries) > 1 ||
            is_full != list.is_last)
            input.fail_here(fmt::format("a matrix needs {0} lists of {0} times 0 or 1", size),
                            unclear_form);
        if (is_full) return of_signs(input, signs, static_cast<int>(size));
    }
}

}  // namespace

Found read_list(Input& input) {
    open_brackets(input);
    input.start = input.number;
    if (starts_json(input.rest)) return read_json(input, [&] { close_brackets(input, 1); });
    const bool is_nested = input.closers.size() > 1;
    List list = take_list(input, 0);
    std::vector<int>& entries = list.entries;
    if (list.has_squares) return of_squares(input, entries);
    if (list.is_paired) return read_pairs(input, std::move(list), is_nested);
    if (input.options.form ? input.wants(BoardForm::grid)
                           : entries.size() > 2 && std::ranges::max(entries) < 2)
        return read_matrix(input, std::move(list));
    if (input.wants(BoardForm::numbered) && entries.size() > 1)
        return of_columns(input, BoardForm::numbered, {entries.begin() + 1, entries.end()});
    const BoardForm form = input.wants(BoardForm::digits) ? BoardForm::digits : BoardForm::columns;
    return of_columns(input, form, std::move(entries));
}

}  // namespace nqueens::reading
