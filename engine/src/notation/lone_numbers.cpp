// A number alone is columns with no blanks, or a size, a count of boards or a serial number. Which
// it is shows only in its neighbours.

#include "notation/readings.hpp"

namespace nqueens::notation {
namespace {

/// Whether the row is `length` digits that could be columns, with at most so many repeats.
bool could_be_tight(const Row& row, int length, int repeats) {
    const std::string& text = row.item;
    if (row.shape != Shape::number || std::ssize(text) != length || !is_digits(text)) return false;
    const auto [least, most] = ranges::minmax(text);
    int kinds = 0;
    for (char digit = least; digit <= most; ++digit) kinds += text.find(digit) != npos ? 1 : 0;
    return most - '0' <= length && most - least < length && kinds + repeats >= length;
}

Found read_tight(Input& input) {
    input.start_board(input.row());
    const Row& row = input.take();
    input.require_numbers(row);
    Columns columns(row.item.begin(), row.item.end());
    for (int& column : columns) column -= '0';
    if (columns.size() > 1) input.tight = input.boards + 1;
    return {{as_columns(input, std::move(columns), row.line, input.options.base), row.line}};
}

/// `Best: 2413` is a board among boards of its size, and `Seed 2413` above a grid is its title.
Found read_after_words(Input& input, const Row& row) {
    const int length = static_cast<int>(row.item.size()), value = row.pair[1];
    const bool is_last = row.has_stop, fits = length == input.last.size;
    const bool is_named = row.lead == ':' && (row.is({"solution", "board", "answer"}) ||
                                              (row.is({"n"}) && row.pair[0] == length));
    if (!is_digits(row.item)) return is_named ? input.refuse(input.take()) : input.pass_talk();
    const bool could_be = could_be_tight(
        row, length, fits || (is_named && input.boards == 0) ? length : int{!is_named});
    const bool is_count = row.item[0] != '0' && value == input.boards;
    if (fits && input.tight == input.boards && !is_count && (is_last || could_be))
        return read_tight(input);
    if (is_count || (row.item[0] != '0' && value == input.boards + 1) || !could_be)
        return input.pass_talk();
    std::size_t ahead = 1;
    while (ahead < 12 && input.row(ahead).shape < Shape::number) ++ahead;
    const Row& next = input.row(ahead);
    const bool is_like_next =
        could_be_tight(next, length, length) && (is_last || next.numbers == row.numbers);
    const bool is_only =
        input.boards == 0 && next.shape <= Shape::number && could_be_tight(row, length, 0);
    // A log counts its steps in even strides. Two orders of the same digits differ by nines.
    const int stride = next.shape == Shape::number ? next.pair[1] - value : 0;
    const bool is_counter = stride > 0 && stride % 9 != 0 && value % stride == 0;
    const bool is_likely = !is_counter && (is_like_next || (is_last && is_only));
    if (is_named || is_likely || (is_last && input.wants(BoardForm::columns)))
        return read_tight(input);
    // With words after them, they are more likely a time or a count.
    if (is_last)
        input.warn(row.line, Reason::unclear_form,
                   "these digits are taken for talk, not for columns");
    return input.pass_talk();
}

}  // namespace

Found read_size(Input& input) {
    const Row& row = input.row();
    const bool is_named = row.shape == Shape::value;
    const int rows = is_named ? number_in(input, input.take()) : row.pair[1];
    const int above =
        input.size_is_named && input.talk_line < input.size_line ? input.size.value_or(rows) : rows;
    if (!is_named) input.pass_over();
    input.fail_if(above != rows, row.line, "the board has two sizes, {} and {}", above, rows);
    input.size = rows;
    input.size_is_named = is_named;
    input.size_line = row.line;
    return {};
}

Found read_number(Input& input) {
    const Row& row = input.row();
    if (row.has_words) return read_after_words(input, row);
    const int length = static_cast<int>(row.item.size()), value = row.pair[1];
    const Row& next = input.row(input.solid(1));
    const bool counts = next.shape <= Shape::talk
                            ? value == input.boards
                            : next.shape > Shape::number && value == input.boards + 1;
    const bool is_count = counts && length > 1 && row.item[0] != '0';
    const bool heads_list = next.shape == Shape::list && 2 * std::ssize(next.cells) > value;
    const bool heads_grid =
        (input.row(1).is_comment || !has_only(input.row(1).text, ",;") || &input.row(1) == &next) &&
        next.shape != Shape::number && next.may_be_drawn && value > 0;
    const bool fits = length == 1 || input.boards == 0 || length == input.last.size;
    const bool has_columns =
        (length == 1 || length > 3) && could_be_tight(row, length, fits ? length : 0);
    const bool is_tight = !is_count && !(length > 1 ? heads_list : heads_grid) &&
                          (has_columns || (input.tight == input.boards && length > 2));
    // Three in a row may be a board with a column a line.
    std::size_t lines = 1;
    const bool is_own = is_tight && (length > 1 || next.text == row.text);
    while (!is_own && lines < Input::max_talk && input.row(lines).shape == Shape::number &&
           !input.row(lines).has_words && !starts_grid(input, lines))
        ++lines;
    if (lines > 2 || value < 0) return input.refuse(input.take(lines));
    if (!is_digits(row.item)) return input.pass_talk();
    if (!is_tight) return read_size(input);
    if (row.item == "1" && (input.boards > 0 ? input.last.size > 1 : next.shape > Shape::number))
        input.warn(row.line, Reason::unclear_form, "1 alone is read as a board of one square");
    return read_tight(input);
}

}  // namespace nqueens::notation
