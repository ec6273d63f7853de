// A row a line: tight or spaced, framed, labelled, or a spreadsheet's. The lines of a grid are
// gathered first. Only then does it show which are rules, and which cells are labels or padding.

#include <utility>

#include "notation/readings.hpp"

namespace nqueens::notation {
namespace {

bool is_void(const Row& row) { return ranges::none_of(row.cells, is_written); }
bool may_be_row(const TextLine& line) { return line.shape == Shape::row || line.may_be_row; }

struct GridLine : Row {
    bool has_bars;
    bool is_spaced;  ///< Or it has a star. Either makes strokes look more like squares.

    explicit GridLine(const TextLine& text)
        : Row(cut_row(std::span(text.tokens).subspan(text.at, text.stop - text.at + 1),
                      text.number)),
          has_bars(has_any(text.text, "|")),
          is_spaced(has_any(trimmed(text.text), " \t*")) {
        if (text.shape == Shape::rule && has_any(text.text, "=:")) cells.clear();
    }

    [[nodiscard]] bool is_comment() const { return cells[0] == sign_cell('#'); }
};

/// The lines so far. Those that are surely rows set the width, which the others must fit.
struct Grid {
    Input& input;
    Rows sure = {};
    std::vector<GridLine> rules = {};
    bool has_bars = false;
    bool has_blank_lines = false;

    /// Labels show only in two rows or more.
    [[nodiscard]] std::size_t width() const {
        const Rows top(sure.begin(), sure.begin() + std::min<std::size_t>(sure.size(), 3));
        return (top.size() > 1 ? squares_of(top, has_bars) : top)[0].cells.size();
    }
    [[nodiscard]] bool is_whole() const {
        return sure.size() ==
               (sure.size() > 1 ? width() : squares_of(sure, has_bars)[0].cells.size());
    }

    /// A rule is a row if it is as wide as the rows, and drawn in one of their signs. With no sure
    /// row, rules must make a square among themselves, as an empty board does.
    [[nodiscard]] bool is_row(const GridLine& rule) const {
        const std::size_t size = rule.cells.size();
        if (sure.empty()) {
            const auto alike = ranges::count_if(rules, [&](const GridLine& other) {
                return other.cells.size() == size && other.has_bars == rule.has_bars &&
                       (size > 3 || other.is_comment() == rule.is_comment());
            });
            const auto squares = rule.has_bars ? size : ranges::count_if(rule.cells, is_written);
            const std::size_t least = rule.is_comment() ? 4 : 2;
            return std::cmp_equal(alike, squares) && (squares >= least || rule.has_bars);
        }
        if (size != sure[0].cells.size() || rule.has_bars != has_bars) return false;
        const int sign = rule.cells[rule.is_comment() ? 0 : 1 % size];
        return sign == sign_cell('*') || ranges::any_of(sure, [&](const Row& row) {
                   return (is_void(rule) && (has_bars || ranges::none_of(row.cells, is_empty))) ||
                          ranges::count(row.cells, sign) > 0;
               });
    }

    [[nodiscard]] std::size_t rows() const {
        return sure.size() + ranges::count_if(rules, [&](auto& rule) { return is_row(rule); });
    }

    [[nodiscard]] bool goes_past_rule(const GridLine& rule) const {
        if (sure.empty() || sure.size() >= width()) return sure.empty();
        if (!rule.cells.empty() && is_void(rule) && !is_row(rule) && is_whole()) return false;
        // Strokes may yet be one row too many, as may empty cells if some stand above as well.
        const bool has_rule_above = !rules.empty() && rules[0].line < sure[0].line;
        return (is_row(rule) && (!is_void(rule) || has_rule_above)) || rows() < width();
    }

    /// Some programs print an empty line after each row.
    [[nodiscard]] bool goes_past_blank(std::size_t ahead) const {
        // Lone queens at different places are rows whose empty squares were left blank.
        if (sure.size() == 1 && width() == 1 && input.line(ahead + 1).kinds == "s" &&
            trimmed(input.line(ahead + 1).text) == trimmed(input.line(ahead - 1).text))
            return input.line(ahead + 1).text != input.line(ahead - 1).text;
        if (sure.empty() ? rules.empty() || !rules.back().is_spaced : rows() >= width())
            return false;
        const TextLine& below = input.line(ahead + 1);
        const bool fits =
            (may_be_row(below) || below.shape == Shape::rule) &&
            GridLine(below).cells.size() == (sure.empty() ? rules.back() : sure[0]).cells.size();
        if (sure.empty() || (may_be_row(below) && !fits)) return fits;
        if (!has_blank_lines && !side_by_side(squares_of(sure, has_bars)).empty()) return false;
        // Rows below that would be too many are the next board.
        std::size_t all = rows();
        while (all <= width() && input.line(++ahead).shape == Shape::row) ++all;
        return all <= width();
    }

    /// Whether a line that could be a row starts something else.
    [[nodiscard]] bool ends_before(const GridLine& row, std::size_t ahead) const {
        const TextLine& line = input.line(ahead);
        const bool fits = row.cells.size() == sure[0].cells.size();
        if (!is_whole()) return (!fits && line.shape < Shape::row) || sure.size() > Board::max_size;
        if (!fits || ((width() == 1 || line.has_words) && line.shape != Shape::row)) return true;
        // Boards with nothing between them show by filling a second square.
        return sure.size() > 3 && line.shape == input.line(ahead + width() - 1).shape;
    }

    /// Takes the line so far ahead, if it belongs to the grid.
    bool add(std::size_t ahead) {
        if (sure.empty() && !rules.empty() && is_row(rules.back())) return false;
        const TextLine& line = input.line(ahead);
        if (line.shape == Shape::blank) {
            const bool goes_on = goes_past_blank(ahead);
            has_blank_lines |= goes_on;
            return goes_on;
        }
        const bool is_rule = line.shape == Shape::rule;
        if (!is_rule && !(sure.empty() ? starts_grid(input, ahead) : may_be_row(line)))
            return false;
        GridLine row(line);
        if (is_rule ? !goes_past_rule(row) : !sure.empty() && ends_before(row, ahead)) return false;
        if (!is_rule) has_bars = row.has_bars;
        if (!row.cells.empty())
            is_rule ? rules.push_back(std::move(row)) : sure.push_back(std::move(row));
        return true;
    }
};

}  // namespace

bool starts_grid(Input& input, std::size_t ahead) {
    const TextLine& line = input.line(ahead);
    if (!line.may_be_row || line.shape == Shape::row) return line.shape == Shape::row;
    if (input.options.form) return input.wants(BoardForm::grid);
    // In a run of lists of columns, `0 0 1 1` is one more. With a single 1 it may start a matrix.
    const bool is_in_run = input.last.form == BoardForm::columns && input.last.is_adjacent;
    const bool is_odd = ranges::count(line.text, '1') != 1 && !has_any(line.text, ".|:");
    if (is_in_run && is_odd && line.shape == Shape::list && line.kinds != "(N)") return false;
    const std::size_t second = input.solid(ahead + 1);
    const TextLine& next = input.line(second);
    if (!may_be_row(next)) return false;
    const std::size_t width = GridLine(line).cells.size();
    // With a name each, they are rows only if there are enough of them.
    if (line.has_words)
        return input.line(ahead + width - 1).may_be_row && second == ahead + 1 && width > 2;
    if (line.shape == Shape::list && next.shape == Shape::list && second == ahead + 1)
        return width > 1;
    // 0 1, 1 0 and a third line like them are pairs.
    const bool are_pairs =
        width == 2 && (input.line(second + 1).shape == Shape::pair || input.size > 2);
    return width > 1 && width == GridLine(next).cells.size() && !are_pairs;
}

std::vector<Rows> gather_grids(Input& input) {
    Grid grid{input};
    std::size_t length = 0;
    while (length < Input::max_talk && grid.add(length)) ++length;
    const std::size_t width = grid.sure.empty() ? Input::max_talk : grid.width();
    Rows rows = grid.rules.empty() ? std::exchange(grid.sure, {}) : grid.sure;
    for (const GridLine& rule : grid.rules) {
        if (grid.sure.size() < width && grid.is_row(rule)) rows.push_back(rule);
    }
    for (; length > 0; --length)
        rows.empty() || input.line().is_comment ? void(input.pass_over()) : input.drop();
    if (rows.empty()) return {};
    ranges::sort(rows, {}, &Row::line);
    // A spreadsheet saves an empty first row and a spacer above the board alike.
    input.fail_if(rows.size() > width && is_void(rows[0]) && is_void(rows.back()), rows.back().line,
                  "it is unclear which of the empty rows belong to the board; write 0 in them");
    while (rows.size() > width && is_void(rows[0]) && !grid.has_bars) rows.erase(rows.begin());
    rows = squares_of(std::move(rows), grid.has_bars);
    std::vector<Rows> grids = side_by_side(rows);
    if (grids.empty()) grids.push_back(std::move(rows));
    return grids;
}

}  // namespace nqueens::notation
