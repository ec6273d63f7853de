// The rows of a grid are gathered first. Only then does it show which of them are rules.

#include "notation/readings.hpp"

namespace nqueens::notation {
namespace {

bool is_void(std::span<const int> cells) { return ranges::none_of(cells, is_written); }

/// The rows so far. Those that are surely drawn set the width, which the rules must fit.
struct Grid {
    Input& input;
    Strips sure = {};
    std::vector<const Row*> rules = {};
    std::size_t width = 0;  ///< Without labels, which show in the first three rows.
    bool has_bars = false, has_blank_lines = false;

    /// A rule is a row if it is as wide as the rows, and drawn in one of their signs. With no sure
    /// row, rules must make a square among themselves, as an empty board does.
    [[nodiscard]] bool is_row(const Row& rule) const {
        const std::size_t size = rule.cells.size();
        if (size == 0) return false;
        const bool is_hash = rule.cells[0] == sign_cell('#');
        if (sure.empty()) {
            const auto alike = ranges::count_if(rules, [&](const Row* other) {
                return other->cells.size() == size && other->has_bars == rule.has_bars &&
                       (other->cells[0] == rule.cells[0] || (size > 3 && !rule.has_bars));
            });
            const int squares = rule.has_bars ? size : ranges::count_if(rule.cells, is_written);
            return alike == squares && (squares >= (is_hash ? 4 : 2) || rule.has_bars);
        }
        if (size != sure[0].cells.size() || rule.has_bars != has_bars) return false;
        const int sign = rule.cells[is_hash ? 0 : 1 % size];
        const auto has_sign = [&](const Strip& row) { return ranges::count(row.cells, sign) > 0; };
        return sign == sign_cell('*') || (has_bars && is_void(rule.cells)) ||
               ranges::any_of(sure, has_sign) || (is_void(rule.cells) && !shows_empties(sure[0]));
    }

    [[nodiscard]] std::size_t rows() const {
        return sure.size() +
               ranges::count_if(rules, [&](const Row* rule) { return is_row(*rule); });
    }

    /// Whether the rule is among the rows, though rules do not part them all.
    [[nodiscard]] bool is_stray(const Row& rule) const {
        const bool is_among = rule.line > sure[0].line && rule.line < sure.back().line;
        return is_among && !has_bars && !rule.is_comment && rules.size() + 1 < sure.size();
    }

    [[nodiscard]] bool goes_past_rule(const Row& rule) const {
        if (sure.empty() || sure.size() >= width) return sure.empty();
        // Strokes may yet be one row too many, as may empty cells if some stand above as well.
        const bool has_rule_above = !rules.empty() && rules[0]->line < sure[0].line;
        return (is_row(rule) && (!is_void(rule.cells) || has_rule_above)) || rows() < width;
    }

    /// Some programs print an empty line after each row.
    [[nodiscard]] bool goes_past_blank(std::size_t ahead) const {
        if (sure.empty() && (rules.empty() || !has_any(rules.back()->text, " \t*"))) return false;
        if (!sure.empty() && rows() >= width && (width > 1 || sure.size() > 1)) return false;
        const Row& below = input.row(ahead + 1);
        const bool fits = (below.may_be_drawn || below.shape == Shape::rule) &&
                          below.cells.size() ==
                              (sure.empty() ? rules.back()->cells.size() : sure[0].cells.size());
        if (sure.empty() || (below.may_be_drawn && !fits)) return fits;
        // Lone queens at different places are rows whose empty squares were left blank.
        const Row& above = input.row(ahead - 1);
        if (width == 1) return below.text == above.text && below.indent != above.indent;
        if (!has_blank_lines && !side_by_side(squares_of(sure, has_bars)).empty()) return false;
        // Rows below that would be too many are the next board.
        std::size_t all = rows();
        while (all <= width && input.row(++ahead).shape == Shape::drawn) ++all;
        return all <= width;
    }

    /// Whether what could be a row starts something else.
    [[nodiscard]] bool ends_before(const Row& row, std::size_t ahead) const {
        const bool fits = row.cells.size() == sure[0].cells.size();
        if (sure.size() != width)
            return (!fits && row.shape < Shape::drawn) || sure.size() > Board::max_size;
        if (!fits || ((width == 1 || row.has_words) && row.shape != Shape::drawn)) return true;
        // Boards with nothing between them show by filling a second square.
        return width > 3 && row.shape == input.row(ahead + width - 1).shape;
    }

    /// Takes the row so far ahead, if it belongs to the grid.
    bool add(std::size_t ahead) {
        if (sure.empty() && !rules.empty() && is_row(*rules.back())) return false;
        const Row& row = input.row(ahead);
        if (row.shape == Shape::blank) return goes_past_blank(ahead) && (has_blank_lines = true);
        if (row.shape == Shape::rule) {
            if (!goes_past_rule(row)) return false;
            if (!row.cells.empty()) rules.push_back(&row);
            return true;
        }
        if (sure.empty() ? !starts_grid(input, ahead)
                         : !row.may_be_drawn || ends_before(row, ahead))
            return false;
        has_bars = row.has_bars;
        sure.reserve(row.cells.size());
        sure.push_back({row.cells, row.line});
        if (sure.size() < 4) width = squares_of(sure, has_bars)[0].cells.size();
        // The 1 of `1 Q` is a label only if no row follows.
        if (sure.size() == 1 && row.cells.size() == 2 && input.row(ahead + 1).shape != Shape::blank)
            width = 2;
        return true;
    }
};

}  // namespace

bool starts_grid(Input& input, std::size_t ahead) {
    const Row& row = input.row(ahead);
    if (!row.may_be_drawn || row.shape == Shape::drawn) return row.may_be_drawn;
    if (input.options.form) return input.wants(BoardForm::grid);
    // In a run of lists of columns, `0 0 1 1` is one more. With a single 1 it may start a matrix.
    const bool is_in_run = input.last.form == BoardForm::columns && input.last.line + 1 == row.line;
    const bool is_odd = ranges::count(row.cells, 1) != 1 && !row.has_bars && !row.is_nested;
    if (is_in_run && is_odd && row.numbers == input.last.size && row.lead != ':') return false;
    const std::size_t second = input.solid(ahead + 1);
    const Row& next = input.row(second);
    const std::size_t width = row.cells.size();
    if (!next.may_be_drawn || width < 2) return false;
    // With a name each, they are rows only if there are enough of them.
    if (row.has_words)
        return width > 2 && next.has_words && second == ahead + 1 &&
               input.row(ahead + width - 1).may_be_drawn;
    if (row.shape == Shape::list && next.shape == Shape::list && second == ahead + 1) return true;
    // 0 1, 1 0 and a third row like them are pairs.
    const bool are_pairs =
        width == 2 && (input.row(second + 1).shape == Shape::pair || input.size.value_or(2) > 2);
    return width == next.cells.size() && !are_pairs;
}

std::vector<Strips> gather_grids(Input& input) {
    Grid grid{input};
    std::size_t length = 0;
    while (length < Input::max_talk && grid.add(length)) ++length;
    const std::size_t width = grid.sure.empty() ? Input::max_talk : grid.width;
    Strips rows = grid.sure;
    for (const Row* rule : grid.rules) {
        if ((grid.sure.size() < width || grid.is_stray(*rule)) && grid.is_row(*rule))
            rows.push_back({rule->cells, rule->line});
    }
    for (; length > 0; --length)
        rows.empty() || input.row().is_comment ? void(input.pass_over()) : void(input.take());
    if (rows.empty()) return {};
    if (!grid.rules.empty()) ranges::stable_sort(rows, {}, &Strip::line);
    // A spreadsheet saves an empty first row and a spacer above the board alike.
    input.fail_if(rows.size() > width && is_void(rows[0].cells) && is_void(rows.back().cells),
                  rows.back().line,
                  "it is unclear which of the empty rows belong to the board; write 0 in them");
    while (rows.size() > width && is_void(rows[0].cells) && !grid.has_bars)
        rows.erase(rows.begin());
    rows = squares_of(std::move(rows), grid.has_bars);
    std::vector<Strips> grids = side_by_side(rows);
    if (grids.empty()) grids.push_back(std::move(rows));
    return grids;
}

}  // namespace nqueens::notation
