// Rows of cells that are no part of a board, but stand above or below one.

#include "notation/readings.hpp"

namespace nqueens::notation {
namespace {

/// A serial number in brackets stands above a grid, or as `[[1]]` above a vector of R.
/// Where the form is named, a 1 among larger boards counts them.
bool is_serial(Input& input, const Row& row) {
    if (row.text == "1") return input.options.form && input.last.size > 1;
    if (row.text.starts_with("[[")) return input.row(1).label == 1;
    return row.is_wrapped && row.cells[0] == input.boards + 1 && input.row(1).may_be_drawn &&
           input.row(1).cells.size() > 2;
}

/// Whether a grid follows the next row, even if an empty one whose rows look like rules.
bool heads_grid(Input& input, int size) {
    const std::size_t below = input.solid(1);
    if (std::cmp_greater(below, size) && std::ssize(input.row(size).cells) == size) return true;
    return starts_grid(input, below) && !input.row(below).is_nested;
}

/// `0 1 2 3` labels the columns of a table or a grid, and is otherwise a board.
bool are_labels(Input& input, const Row& row) {
    if (input.options.form && !input.wants(BoardForm::grid)) return false;
    const Row& next = input.row(1);
    const bool is_list = next.shape == Shape::list && !starts_grid(input, 1);
    const bool is_numbered = is_list && !next.has_words && next.numbers == row.labels + 1;
    const bool is_named = is_one_of(row.name.substr(0, 3), {"row", "col", "que", "ind"});
    if (is_list && (row.has_words ? is_numbered || (is_named && next.name != row.name)
                                  : row.text.starts_with("[,"))) {
        input.warn(row.line, Reason::unclear_form, "this is read as a table's heading");
        return true;
    }
    // A data frame has a blank corner, and a serial number below it.
    if (is_numbered && (row.indent > 1 ? next.cells[0] < 2 : !is_written(row.cells[0]))) {
        input.last = {BoardForm::numbered, row.labels, next.cells[0] - 1};
        return true;
    }
    if (row.has_words && !is_named) return row.shape == Shape::talk;
    // Only labels that look the part may have an empty line between them and their grid.
    const bool is_set_off = row.indent > 0 || row.shape == Shape::talk;
    const bool is_below = input.last.form == BoardForm::grid && input.last.size == row.labels &&
                          (is_set_off || input.last.is_adjacent);
    if (!is_below) {
        if ((!is_set_off && next.shape == Shape::blank) || !heads_grid(input, row.labels))
            return false;
        input.size = row.labels;
        input.size_is_named = true;
    }
    if (!is_set_off) input.warn(row.line, Reason::unclear_form, "this is read as a grid's labels");
    return true;
}

}  // namespace

bool is_heading(Input& input, const Row& row) {
    if (row.cells.size() == 1 && is_serial(input, row)) return true;
    if (row.item == "..." && row.cells.size() == 3 && row.bracket == 0) {
        const std::size_t below = input.row(input.solid(1)).cells.size();
        return below < 2 || below > 3;
    }
    return row.labels > 0 && are_labels(input, row);
}

}  // namespace nqueens::notation
