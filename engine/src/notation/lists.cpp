// What one row can be: pairs, a SAT model, a grid on one line, or columns with or without a serial
// number. Each reading asks for evidence of its own, and plain columns are what is left.

#include <cmath>

#include "notation/readings.hpp"

namespace nqueens::notation {
namespace {

bool has_serial(Input& input, const Row& row) {
    const Columns& numbers = row.cells;
    const int count = static_cast<int>(numbers.size());
    if (input.options.form) return input.wants(BoardForm::numbered);
    if (row.bracket != 0 || row.partings.size() < 4 || count > Board::max_size) return false;
    const auto& [form, size, serial, line, is_adjacent] = input.last;
    if (form == BoardForm::columns && count == size) return false;
    if (form == BoardForm::numbered && count == size + 1 && numbers[0] == serial + 1) return true;
    const bool is_apart = row.partings[0] != row.partings[1];
    if (is_apart != names_each_once(numbers) || (numbers[0] > 1 && !is_apart)) return is_apart;
    // The layout leaves it open, so this row and the next must both look the part.
    const Columns& next = input.row(input.solid(0)).cells;
    if (next.size() != numbers.size() || next[0] != numbers[0] + 1) return false;
    if (!names_each_once(std::span(numbers).subspan(1)) ||
        !names_each_once(std::span(next).subspan(1)))
        return false;
    input.warn(row.line, Reason::unclear_form, "the first number is read as a serial number");
    return true;
}

/// Whether the list would name each column once, were a number that stands by a word no part of it.
bool has_stray_number(const Input& input, const Row& row) {
    const std::span<const int> all = row.cells;
    if (row.bracket != 0 || all.size() < 5 || std::ssize(all) == input.last.size) return false;
    const bool is_first =
        row.lead == 'w' && all[0] == input.boards + 1 && names_each_once(all.subspan(1));
    return (is_first || (row.has_word_after && names_each_once(all.first(all.size() - 1)))) &&
           !names_each_once(all);
}

/// Turns `-1 2 -3 -4 ... 0` into 0s and 1s. Variables past those of a stated size are not squares.
bool read_as_model(const Input& input, Columns& cells) {
    const int count = static_cast<int>(cells.size()) - (cells.back() == 0 ? 1 : 0);
    int in_order = 0;
    while (in_order < count && std::abs(cells[in_order]) == in_order + 1) ++in_order;
    if (in_order < std::max(count, 4) || ranges::min(cells) >= 0) return false;
    cells.resize(std::min<double>(count, std::pow(std::max(input.size.value_or(count), 1), 2)));
    for (int& cell : cells) cell = cell > 0 ? 1 : 0;
    return true;
}

/// A SAT model goes on until its 0, and R starts each line of a vector with a place: [26].
void join_lines(Input& input, Row& row) {
    Columns& cells = row.cells;
    while (row.lead == 'v' ? cells.back() != 0 && input.row().lead == 'v'
                           : row.label == 1 && input.row().label == std::ssize(cells) + 1) {
        const Row& more = input.take();
        input.require_numbers(more);
        const bool is_short = more.numbers < 3 && more.signs == 0;
        const auto numbers =
            is_short ? std::span(more.pair).last(more.numbers) : std::span(more.cells);
        cells.insert(cells.end(), numbers.begin(), numbers.end());
    }
}

/// Gives nothing unless the row has only squares, and is a grid or nothing else.
Found read_flat_grid(Input& input, Row& row) {
    Columns& cells = row.cells;
    const bool is_model = read_as_model(input, cells);
    if (input.wants(BoardForm::columns) || ranges::max(cells) > 1) return {};
    // As columns, 16 numbers or more that are nearly all 0 would be a board that nobody means.
    const int side = std::lround(std::sqrt(cells.size()));
    const auto queens = ranges::count(cells, 1) + ranges::count(cells, sign_cell('Q'));
    const bool looks_flat =
        (side > 3 && std::abs(queens - side) < 2) || (row.bracket != 0 && row.signs == side);
    const bool is_flat = (looks_flat || is_model || input.wants(BoardForm::grid)) &&
                         side * side == std::ssize(cells);
    if (!is_flat && !is_model && !is_sign(ranges::min(cells))) return {};
    const std::size_t width = is_flat ? side : cells.size();
    Strips rows;
    for (std::size_t i = 0; i < cells.size(); i += width)
        rows.push_back({std::span(cells).subspan(i, width), row.line});
    return {{board_of_rows(input, rows), row.line, is_model ? BoardForm::dimacs : BoardForm::grid}};
}

}  // namespace

bool names_each_once(std::span<const int> numbers) {
    std::string seen(numbers.size() + 1, 0);
    for (const unsigned number : numbers) {
        if (number >= seen.size() || seen[number]++ != 0) return false;
    }
    return seen.front() == 0 || seen.back() == 0;
}

Columns as_columns(const Input& input, Columns columns, std::uint64_t line, int base) {
    const int n = static_cast<int>(columns.size());
    if (n == 0) return {};
    const auto [least, most] = ranges::minmax(columns);
    input.fail_if(least == blank_cell, line,
                  "a cell between the columns is empty; give one for each row");
    input.fail_if(is_sign(least), line, "a sign stands among the columns");
    input.fail_if(least < 0, line, "'{}' is not a column; number them from 0 or 1", least);
    input.fail_if(most == Token::huge, line, "a number here has more than 9 digits");
    input.fail_if(most > n, line, "column {0} is off the {1} by {1} board", most, n);
    input.fail_if(most - least == n, line, "columns 0 and {0} cannot both be among {0} columns", n);
    if (most == n || (least > 0 && base == 1)) {
        for (int& column : columns) --column;
    }
    return columns;
}

BoardRecord read_list(Input& input, Row& row) {
    Columns& cells = row.cells;
    join_lines(input, row);
    input.require_numbers(row);
    if (row.signs == 0 && row.numbers > 0) {  // A spreadsheet pads its rows.
        while (!is_written(cells.back())) cells.pop_back();
        cells.erase(cells.begin(), ranges::find_if(cells, is_written));
        if (has_only(row.partings, " \t") && !has_only(row.partings, " "))
            std::erase(cells, blank_cell);
    }
    std::string& partings = row.partings;
    const bool alternate = cells.size() > 5 && partings.size() > 2 && partings[0] != partings[1] &&
                           partings.starts_with(partings.substr(2)) && !names_each_once(cells);
    if (cells.size() % 2 == 0 && (input.options.form ? input.wants(BoardForm::pairs) : alternate)) {
        Pairs pairs;
        for (std::size_t i = 0; i < cells.size(); i += 2)
            pairs.push_back({{cells[i], cells[i + 1]}, row.line});
        return {board_of_pairs(input, pairs), row.line, BoardForm::pairs};
    }
    if (Found grid = read_flat_grid(input, row)) return std::move(*grid);
    ranges::replace(partings, '~', ',');
    const bool is_even = partings.size() < 2 || partings.find_first_not_of(partings[1], 1) == npos;
    if (!is_even && !input.options.form && !names_each_once(cells))
        input.fail(row.line, "separators differ: is this columns, pairs or two boards?",
                   Reason::unclear_form);
    const BoardForm form = has_serial(input, row) ? BoardForm::numbered : BoardForm::columns;
    if (form == BoardForm::columns && !input.options.form && has_stray_number(input, row))
        input.fail(row.line, "is the number next to the word a column?", Reason::unclear_form);
    input.last.serial = cells[0];
    if (form == BoardForm::numbered) cells.erase(cells.begin());
    return {as_columns(input, std::move(cells), row.line, input.options.base), row.line, form};
}

}  // namespace nqueens::notation
