// What a group can be: a grid, pairs, a SAT model, a matrix on one line, or columns with or without
// a serial number. Each reading asks for evidence of its own, and plain columns are what is left.

#include <cmath>
#include <utility>

#include "notation/readings.hpp"

namespace nqueens::notation {
namespace {

/// Whether the numbers, but for the first few, name each column once, from 0 or from 1.
bool names_each_once(Columns numbers, int skipped = 0) {
    numbers.erase(numbers.begin(), numbers.begin() + skipped);
    ranges::sort(numbers);
    const bool repeats = ranges::adjacent_find(numbers) != numbers.end();
    return !repeats && (numbers[0] == 0 || numbers[0] == 1) &&
           numbers.back() - numbers[0] < std::ssize(numbers);
}

bool has_serial(Input& input, const Group& group) {
    const Columns& numbers = group.cells;
    const int count = static_cast<int>(numbers.size());
    if (input.options.form) return input.wants(BoardForm::numbered);
    if (group.bracket != 0 || group.partings.size() < 4 || count > Board::max_size) return false;
    const auto& [form, size, serial, is_adjacent] = input.last;
    if (form == BoardForm::columns && count == size) return false;
    if (form == BoardForm::numbered && count == size + 1 && numbers[0] == serial + 1) return true;
    const bool is_apart = group.partings[0] != group.partings[1];
    if (is_apart != names_each_once(numbers) || (numbers[0] > 1 && !is_apart)) return is_apart;
    // The layout leaves it open, so this line and the next must both look the part.
    const TextLine& line = input.line(input.solid(0));
    const Columns next = cut_row(std::span(line.tokens).subspan(line.at), 0).cells;
    if (next.size() != numbers.size() || next[0] != numbers[0] + 1) return false;
    if (!names_each_once(numbers, 1) || !names_each_once(next, 1)) return false;
    input.warn(group.line, Reason::unclear_form, "the first number is read as a serial number");
    return true;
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

Rows folded(const Row& row, std::size_t width) {
    Rows rows;
    for (auto first = row.cells.begin(); first != row.cells.end(); first += width) {
        rows.push_back({Columns(first, first + width), row.line});
    }
    return rows;
}

BoardRecord read_rows(Input& input, const Rows& rows, std::uint64_t line) {
    std::set<int> numbers;
    bool are_pairs = !input.wants(BoardForm::grid);
    for (const Row& row : rows) {
        are_pairs &= row.cells.size() == 2 && ranges::min(row.cells) >= 0;
        if (are_pairs) numbers.insert(row.cells.begin(), row.cells.end());
    }
    const int count = static_cast<int>(rows.size());
    const int most = are_pairs ? *numbers.rbegin() : 0;
    const bool is_matrix = count == 2 && most < 2 && input.size.value_or(2) == 2;
    if (is_matrix && !input.options.form) are_pairs = false;
    if (!are_pairs) return {board_of_rows(input, rows), line, BoardForm::grid};
    // A number alone above a whole board may as well count the boards.
    const bool has_size = input.size && (input.size_is_named || count < 4 || most > count);
    const int size = has_size ? *input.size : count;
    const int base = numbers.contains(0) ? 0 : (most == size ? 1 : input.options.base);
    input.require_board_size(line, size);
    input.fail_if(!has_size && (count < 2 || most != size - 1 + base), line,
                  "as (row, column) pairs these fill no board; if they are, put 'n = SIZE' above");
    if (base == 0 && !numbers.contains(0))
        input.warn(line, Reason::unclear_base, "the pairs are read as numbered from 0");
    Board board(size);
    put_pairs(input, board, rows, base, true);
    input.fail_if(board.queens().size() < rows.size(), line, "a square is named twice");
    return {std::move(board), line, BoardForm::pairs};
}

}  // namespace

Columns as_columns(const Input& input, Row numbers, int base) {
    auto [columns, line] = std::move(numbers);
    const int n = static_cast<int>(columns.size());
    if (n == 0) return {};
    const auto [least, most] = ranges::minmax(columns);
    input.fail_if(is_sign(least), line, "a sign stands among the columns");
    input.fail_if(least < 0, line, "'{}' is not a column; number them from 0 or 1", least);
    input.fail_if(most == Token::huge, line, "a number here has more than 9 digits");
    input.fail_if(most > n, line, "column {0} is off the {1} by {1} board", most, n);
    input.fail_if(most - least == n, line, "columns 0 and {0} cannot both be among {0} columns", n);
    if (most == n || (least > 0 && base == 1)) {
        for (int& column : columns) --column;
    }
    return std::move(columns);
}

void put_pairs(const Input& input, Board& board, const Rows& pairs, int base, bool are_queens) {
    const int n = board.size();
    for (const auto& [pair, line] : pairs) {
        const Square square{pair[0] - base, pair[1] - base};
        input.fail_if(ranges::min(pair) < base || ranges::max(pair) >= n + base, line,
                      "square {0},{1} is off the {2} by {2} board, numbered from {3}", pair[0],
                      pair[1], n, base);
        are_queens ? board.place(square) : board.block(square);
    }
}

BoardRecord read_group(Input& input, Group group) {
    Columns& cells = group.cells;
    const std::uint64_t line = group.line;
    if (!group.rows.empty()) {
        input.fail_if(cells.size() > (group.bracket == 0 ? 1 : 0), line,
                      "numbers stand among the rows");
        const bool is_pair = group.rows[0].cells.size() == 2 && input.size.value_or(2) != 2;
        if (group.rows.size() > 1 || is_pair) return read_rows(input, group.rows, line);
        group = {Row(std::move(group.rows[0])), '['};
    }
    std::string& partings = group.partings;
    partings.resize(std::min(partings.size(), cells.size() - 1));
    const bool alternate = cells.size() > 5 && partings.size() > 2 && partings[0] != partings[1] &&
                           partings.starts_with(partings.substr(2)) && !names_each_once(cells);
    ranges::replace(partings, '~', ',');
    const bool is_even = partings.size() < 2 || partings.find_first_not_of(partings[1], 1) == npos;
    if (cells.size() % 2 == 0 && (input.options.form ? input.wants(BoardForm::pairs) : alternate)) {
        return read_rows(input, folded(group, 2), line);
    }
    const bool is_model = read_as_model(input, cells);
    if (!input.wants(BoardForm::columns) && ranges::max(cells) <= 1) {
        // As columns, 16 numbers or more that are nearly all 0 would be a board that nobody means.
        const int side = std::lround(std::sqrt(cells.size()));
        const auto queens = ranges::count(cells, 1) + ranges::count(cells, sign_cell('Q'));
        const bool looks_flat = side > 3 && std::abs(queens - side) < 2;
        const bool is_meant = looks_flat || is_model || input.wants(BoardForm::grid);
        const bool is_flat = is_meant && side * side == std::ssize(cells);
        if (is_flat || is_model || is_sign(ranges::min(cells))) {
            Board board = board_of_rows(input, folded(group, is_flat ? side : cells.size()));
            return {std::move(board), line, is_model ? BoardForm::dimacs : BoardForm::grid};
        }
    }
    if (!is_even && !input.options.form && !names_each_once(cells)) {
        input.fail(line, "separators differ: is this columns, pairs or two boards?",
                   Reason::unclear_form);
    }
    const BoardForm form = has_serial(input, group) ? BoardForm::numbered : BoardForm::columns;
    input.last.serial = cells[0];
    if (form == BoardForm::numbered) cells.erase(cells.begin());
    return {as_columns(input, std::move(group), input.options.base), line, form};
}

}  // namespace nqueens::notation
