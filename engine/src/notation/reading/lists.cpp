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

void open_brackets(Input& in) {
    constexpr Set may_precede = " \t\n\"'|";
    while (is_opener(in.skip(may_precede, !in.closers.empty())) && !starts_json(in.rest)) {
        if (in.closers.size() == 8) in.give_up("the lists are nested too deeply");
        in.closers += in.rest[0] == '(' ? ')' : static_cast<char>(in.rest[0] + 2);
        in.rest.remove_prefix(1);
    }
}

/// Goes on to the next list or the end of the line, and adds the brackets that close to `closed`.
int close_brackets(Input& in, int closed) {
    constexpr Set may_follow = " \t\n\"',;|";
    for (;; in.rest.remove_prefix(1)) {
        const bool is_open = !in.closers.empty();
        const char next = in.skip(may_follow, is_open);
        in.is_mid_list = is_opener(next) && closed > 0;
        in.is_finished = next == 0;
        if (in.is_mid_list || (next == 0 && !is_open)) return closed;
        if (is_open ? next != in.closers.back() : next != '.' || closed == 0)
            in.expected(is_open ? fmt::format("a number or '{}'", in.closers.back()) : "a number");
        if (is_open) in.closers.pop_back(), ++closed;
    }
}

/// Takes what follows an entry. Gives a code for its separator, and how many blanks it has.
std::pair<int, int> take_gap(Input& in) {
    constexpr Set is_gap = " \t\n,;|:\"'";
    if (in.rest.size() > 1 && in.rest[0] == ' ' && is_digit(in.rest[1]))
        return in.rest.remove_prefix(1), std::pair(0, 1);  // Most are just this.
    // NumPy writes 3 as `3.`, and a serial number may be `3.` too.
    const int dot = in.rest.starts_with('.') ? 256 : 0;
    in.rest.remove_prefix(dot / 256);
    int separator = 0, blanks = 0, separators = 0;
    char next = 0;
    for (const bool is_open = !in.closers.empty(); is_gap(next = in.skip("", is_open));
         in.rest.remove_prefix(1)) {
        const bool is_space = next == ' ' || (next < ' ' && (separator > ' ' || is_open));
        blanks += is_space ? 1 : 0;
        if (!is_space && next != '"' && next != '\'') separator = next & 0x7f, ++separators;
    }
    if (separators > 1 && next != 0 && !is_closer(next)) in.fail_here("a cell is empty");
    return {separator + dot, blanks};
}

List take_list(Input& in, std::size_t taken) {
    open_brackets(in);
    const Kind kind = first_token(in.rest).kind;
    if (kind != Kind::number && kind != Kind::square) in.expected("a whole number");
    List list{.has_squares = kind == Kind::square};
    list.entries.reserve(32);
    std::array<std::pair<int, int>, 2> gaps{};  // The first two.
    const std::size_t longest = in.wants(BoardForm::digits) ? 1 : npos;
    bool take_turns = true, is_first_apart = true;
    for (std::pair<int, int> gap;; gap = take_gap(in)) {
        const Token token = first_token(in.rest.substr(0, longest));
        if (token.kind != kind) break;
        const std::size_t count = list.entries.size();
        if (count == 1 || count == 2) gaps[count - 1] = gaps[1] = gap;
        take_turns = take_turns && (count == 0 || gap.first == gaps[(count - 1) % 2].first);
        is_first_apart = is_first_apart && (count < 2 || gap.second < gaps[0].second);
        if ((taken + count) % 2048 < 2) in.limit_rows((taken + count) / 2, max_columns_size);
        list.entries.push_back(token.value);
        in.rest.remove_prefix(token.text.size());
    }
    const std::size_t count = list.entries.size();
    const bool are_alike = gaps[0].first == gaps[1].first;
    const bool is_even = take_turns && are_alike && (count < 3 || !is_first_apart);
    list.is_paired = take_turns && count % 2 == 0 && (count == 2 || !are_alike);
    list.is_last = close_brackets(in, 0) != 1 || !in.is_mid_list;
    if (in.options.form) list.is_paired = in.wants(BoardForm::pairs);
    in.require(is_even || list.is_paired || in.options.form || list.has_squares, unclear_form,
               "the list's separators differ, so it may start with a serial number");
    return list;
}

/// Whether the next line that is not empty is one pair.
bool has_pair_next(Input& in) {
    while (in.load() && has_only(in.rest, is_padding) && !in.is_long) in.is_finished = true;
    return in.load() && has_only(in.rest, "0123456789 \t,;|\"'.()[]{}<>") &&
           count_numbers(in.rest) == 2;
}

Found read_pairs(Input& in, List list) {
    const bool has_a_line_each = list.is_last && list.entries.size() == 2;
    const std::size_t enough = in.size ? 2 * static_cast<std::size_t>(*in.size) : SIZE_MAX;
    Pairs all = list.entries;
    while (list.entries.size() == 2 &&
           (!list.is_last || (has_a_line_each && all.size() < enough && has_pair_next(in)))) {
        list = take_list(in, all.size());
        if (list.has_squares || list.entries.size() != 2) in.fail_here("this is no pair");
        all.insert(all.end(), list.entries.begin(), list.entries.end());
    }
    if (!in.size && !in.options.form && all.size() == 2 && std::ranges::max(all) < 3)
        return of_columns(in, BoardForm::columns, all);
    in.require(all.size() % 2 == 0, "the last pair has only one number");
    const int base =
        in.size ? base_of(in, all, *in.size, in.options.base) : std::ranges::min(all) > 0;
    return of_pairs(in, BoardForm::pairs, in.size, std::move(all), {}, base);
}

Found read_matrix(Input& in, List list) {
    const std::size_t size = list.entries.size();
    in.limit_rows(size, Board::max_size);
    std::u32string signs;
    for (;; list = take_list(in, 0)) {
        for (const int entry : list.entries) signs += static_cast<char32_t>('0' + entry);
        const bool is_full = signs.size() == size * size;
        if (list.entries.size() != size || std::ranges::max(list.entries) > 1 ||
            is_full != list.is_last)
            in.fail_here(fmt::format("a matrix needs {0} lists of {0} bits", size), unclear_form);
        if (is_full) return of_signs(in, signs, static_cast<int>(size));
    }
}

}  // namespace

Found read_list(Input& in) {
    open_brackets(in);
    in.start = in.number;
    if (starts_json(in.rest)) return read_json(in, [&] { close_brackets(in, 1); });
    List list = take_list(in, 0);
    std::vector<int>& entries = list.entries;
    if (list.has_squares) return of_squares(in, entries);
    if (list.is_paired) return read_pairs(in, std::move(list));
    if (in.options.form ? in.wants(BoardForm::grid)
                        : entries.size() > 2 && std::ranges::max(entries) < 2)
        return read_matrix(in, std::move(list));
    if (in.wants(BoardForm::numbered) && entries.size() > 1)
        return of_columns(in, BoardForm::numbered, {entries.begin() + 1, entries.end()});
    const BoardForm form = in.wants(BoardForm::digits) ? BoardForm::digits : BoardForm::columns;
    return of_columns(in, form, std::move(entries));
}

}  // namespace nqueens::reading
