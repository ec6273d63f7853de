#include "notation/lists.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace nqueens::notation {
namespace {

constexpr std::size_t max_depth = 8;

GridRow row_of_numbers(Columns numbers, std::uint64_t line) {
    GridRow row;
    row.cells = std::move(numbers);
    row.line = line;
    return row;
}

/// Strings of one square each, as one row.
GridRow joined(const std::vector<GridRow>& squares, std::uint64_t line) {
    GridRow row = row_of_numbers({}, line);
    for (const GridRow& square : squares) {
        row.cells.insert(row.cells.end(), square.cells.begin(), square.cells.end());
    }
    return row;
}

}  // namespace

std::optional<BoardRecord> ListReader::next() {
    do {
        if (is_inside() && (close_list() || tokens_.accept(','))) continue;
        const bool is_object = tokens_.peek() == '{';
        const std::uint64_t line = text_.line_number();
        if (is_object) return BoardRecord{read_object(), line};
        if (!open_list()) tokens_.fail_expecting("a board, or the end of the list");
        if (at_string() || is_digit(tokens_.peek())) return BoardRecord{read_flat_list(), line};
    } while (is_inside());
    return std::nullopt;
}

bool ListReader::open_list() {
    if (tokens_.accept('[')) {
        closers_ += ']';
    } else if (tokens_.accept('(')) {
        closers_ += ')';
    } else {
        return false;
    }
    if (closers_.size() > max_depth) text_.fail("the lists are nested too deeply for boards");
    return true;
}

bool ListReader::close_list() {
    if (!tokens_.accept(closers_.back())) return false;
    closers_.pop_back();
    return true;
}

bool ListReader::at_string() { return tokens_.peek() == '"' || tokens_.peek() == '\''; }

Columns ListReader::read_numbers() {
    Columns numbers;
    while (!close_list()) {
        add_column(text_, numbers, tokens_.number(), rules_);
        if (text_.peek() == '.') {  // NumPy's 1. and JSON's 1.0
            for (text_.advance(); text_.peek() == '0';) text_.advance();
            if (is_digit(text_.peek())) text_.fail("a number here has a fraction");
        }
        tokens_.accept(',');
    }
    return numbers;
}

std::vector<GridRow> ListReader::read_strings() {
    std::vector<GridRow> rows;
    while (!close_list()) {
        rows.push_back(parse_row(text_, tokens_.string()));
        require_board_size(text_, rows.size());
        tokens_.accept(',');
    }
    return rows;
}

GridRow ListReader::read_row() {
    if (!open_list()) tokens_.fail_expecting("a row of the matrix");
    const std::uint64_t line = text_.line_number();
    GridRow row = at_string() ? joined(read_strings(), line) : row_of_numbers(read_numbers(), line);
    require_board_size(text_, row.cells.size());
    return row;
}

/// A list of numbers or strings is a whole board, or else the first row of a matrix.
AnyBoard ListReader::read_flat_list() {
    const std::uint64_t line = text_.line_number();
    if (at_string()) {
        const std::vector<GridRow> rows = read_strings();
        const bool are_squares = rows.size() > 1 && rows.front().cells.size() == 1;
        if (are_squares && is_inside()) return read_matrix(joined(rows, line));
        return board_of_rows(text_, rows);
    }
    Columns numbers = read_numbers();
    if (is_inside() && numbers.size() > 1 && std::ranges::max(numbers) <= 1) {
        return read_matrix(row_of_numbers(std::move(numbers), line));
    }
    return as_columns(text_, line, std::move(numbers), rules_);
}

Board ListReader::read_matrix(GridRow first) {
    require_board_size(text_, first.cells.size());
    std::vector<GridRow> rows{std::move(first)};
    for (tokens_.accept(','); !close_list(); tokens_.accept(',')) {
        rows.push_back(read_row());
        require_board_size(text_, rows.size());
    }
    return board_of_rows(text_, rows);
}

Columns ListReader::read_object() {
    const std::uint64_t line = text_.line_number();
    std::optional<int> size;
    std::optional<Columns> numbers;
    for (tokens_.expect('{'); !tokens_.accept('}'); tokens_.accept(',')) {
        std::string key = tokens_.string();
        std::ranges::transform(key, key.begin(), lower);
        tokens_.expect(':');
        if (key == "n" && !size) {
            size = tokens_.number();
            if (*size > rules_.max_size) {
                text_.fail(fmt::format("n is {}, but the limit is {}", *size, rules_.max_size));
            }
        } else if (key == "columns" && !numbers) {
            if (!open_list()) tokens_.fail_expecting("a list of columns");
            numbers = read_numbers();
        } else {
            text_.fail(fmt::format("{} is out of place; a board has 'n' and 'columns', once each",
                                   quote(key)));
        }
    }
    if (!numbers) text_.fail_at(line, "the object has no 'columns'");
    if (size && *size != std::ssize(*numbers)) {
        text_.fail_at(line, fmt::format("the board has two sizes: n is {}, but it has {} columns",
                                        *size, numbers->size()));
    }
    return as_columns(text_, line, std::move(*numbers), rules_);
}

}  // namespace nqueens::notation
