// `1 3 0 2`, `[2, 4, 1, 3]`: the column of each row's queen.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "notation/forms.hpp"

namespace nqueens::notation {

void add_column(const Text& text, Columns& numbers, int number, const ColumnRules& rules) {
    if (number > rules.max_size) {
        text.fail(
            fmt::format("column {} is off the largest board, of {} rows", number, rules.max_size));
    }
    if (std::ssize(numbers) == rules.max_size) {
        text.fail(
            fmt::format("the board has more than {} rows, which is the limit", rules.max_size));
    }
    numbers.push_back(number);
}

Columns as_columns(const Text& text, std::uint64_t line, Columns numbers,
                   const ColumnRules& rules) {
    if (numbers.empty()) return numbers;
    const int size = static_cast<int>(numbers.size());
    const auto [least, most] = std::ranges::minmax(numbers);
    if (most > size) {
        text.fail_at(line, fmt::format("column {0} is off the {1} by {1} board; give one column "
                                       "for each row",
                                       most, size));
    }
    if (least == 0 && most == size) {
        text.fail_at(line, fmt::format("columns 0 and {0} cannot both be on the {0} by {0} board; "
                                       "number them from 0 or from 1",
                                       size));
    }
    if (most == size || (least > 0 && rules.base == 1)) {
        for (int& number : numbers) --number;
    }
    return numbers;
}

Columns read_columns(Text& text, const ColumnRules& rules) {
    const std::uint64_t line = text.line_number();
    Columns numbers;
    bool after_comma = false;
    bool after_gap = false;
    for (int c = text.peek(), previous = ' ';; previous = std::exchange(c, text.peek())) {
        if (is_digit(c)) {
            if (after_gap) text.fail("a cell between the columns is empty; give one for each row");
            add_column(text, numbers, text.take_number(), rules);
            after_comma = false;
        } else if (is_separator(c)) {
            if (c == ',' || c == ';')
                after_gap = std::exchange(after_comma, true) && !numbers.empty();
            text.advance();
        } else if (c == '\n' || c == Text::end || (is_space(previous) && text.at_line_end())) {
            break;
        } else {
            std::string_view rest = text.line();
            text.fail(fmt::format("{} is not a column; use whole numbers from 0 or from 1",
                                  quote(take_field(rest))));
        }
    }
    text.skip_line();
    return as_columns(text, line, std::move(numbers), rules);
}

}  // namespace nqueens::notation
