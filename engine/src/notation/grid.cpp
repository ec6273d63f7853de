// A row a line: tight or spaced, framed, labelled, or a spreadsheet's. The lines of a grid are
// gathered first. Only then does it show which are rules, and which cells are labels or padding.

#include <utility>

#include "notation/forms.hpp"
#include "notation/readings.hpp"

namespace nqueens::notation {
namespace {

struct GridLine : Row {
    bool has_bars = false;

    explicit GridLine(const TextLine& text)
        : Row(cut_row(std::span(text.tokens).subspan(text.at, text.stop - text.at + 1),
                      text.number)),
          has_bars(has_any(text.text, "|")) {
        if (text.shape == Shape::rule && has_any(text.text, "=:")) cells.clear();
    }
};

bool is_written(int cell) { return cell != blank_cell; }
bool is_empty(int cell) {
    return cell == 0 || (is_sign(cell) && !Set(" QqXx1")(cell - sign_cell(0)));
}
bool is_void(const Row& row) { return ranges::none_of(row.cells, is_written); }

/// Where empty squares are written out, columns of blank cells around them are only padding.
void strip_padding(Rows& rows) {
    std::ptrdiff_t first = Text::max_piece;
    std::ptrdiff_t last = 0;
    bool has_empties = false;
    for (const auto& [cells, line] : rows) {
        has_empties = has_empties || ranges::count_if(cells, is_empty) > (cells.size() > 3 ? 1 : 0);
        first = std::min(first, ranges::find_if(cells, is_written) - cells.begin());
        last = std::max(last, cells.rend() - find_if(cells.rbegin(), cells.rend(), is_written));
    }
    if (!has_empties) return;
    for (auto& [cells, line] : rows) {
        cells.resize(std::min(last, std::ssize(cells)));
        cells.erase(cells.begin(), cells.begin() + first);
    }
}

/// Labels at either end of the rows count up or down by one, in numbers or in letters.
void strip_labels(Rows& rows, bool in_front) {
    if (ranges::any_of(rows, [](const Row& row) { return row.cells.size() < 2; })) return;
    const auto label = [&](int i) { return in_front ? rows[i].cells[0] : rows[i].cells.back(); };
    for (std::size_t i = 1; i < rows.size(); ++i) {
        if (label(i) != label(i - 1) + (label(1) > label(0) ? 1 : -1)) return;
    }
    // Labels that end at 1 look like squares, unless the true squares are signs.
    const bool are_signs = rows[0].cells.size() == rows.size() + 1 && is_sign(rows[0].cells.back());
    const bool are_high = std::max(label(0), label(rows.size() - 1)) > 1;
    if (is_sign(label(0)) ? rows.size() < 3 : !are_high && !(in_front && are_signs)) return;
    for (auto& [cells, line] : rows) cells.erase(in_front ? cells.begin() : cells.end() - 1);
}

Rows squares_of(Rows rows, bool has_bars) {
    if (!has_bars) strip_padding(rows);
    strip_labels(rows, false);
    strip_labels(rows, true);
    return rows;
}

/// Digits are a tight row like 0100 if nothing but a label stands beside them. Between many bars a
/// square may be drawn wide, as in |###|_Q_|.
void add_cells(Columns& cells, const Token& token, bool is_alone, bool is_barred) {
    std::string_view signs = token.text;
    const bool is_tight = is_alone && signs.size() > 1 && has_only(signs, "01.-");
    if (token.is_number() && !is_tight) return cells.push_back(token.value);
    const bool is_wide = is_barred && !has_any(signs, ".");
    if (is_wide && !has_only(signs, "_#-")) signs.remove_prefix(signs.find_first_not_of("_#-"));
    cells.push_back(sign_cell(take_glyph(signs)));
    while (!is_wide && !signs.empty()) cells.push_back(sign_cell(take_glyph(signs)));
}

struct Grid {
    Rows sure;
    std::vector<GridLine> rules;

    bool has_bars = false;

    [[nodiscard]] std::size_t width() const {
        const Rows top(sure.begin(), sure.begin() + std::min<std::size_t>(sure.size(), 3));
        return (top.size() > 1 ? squares_of(top, has_bars) : top)[0].cells.size();
    }

    /// A rule is a row if it is as wide as the rows, and drawn in one of their signs. With no sure
    /// row, rules must make a square among themselves, as an empty board does.
    [[nodiscard]] bool is_row(const GridLine& rule) const {
        const std::size_t size = rule.cells.size();
        if (!sure.empty()) {
            const auto shares = [&](const Row& row) {
                if (is_void(rule) && ranges::none_of(row.cells, is_empty)) return true;
                return ranges::count(row.cells, rule.cells[1 % size]) > 0;
            };
            return size == sure[0].cells.size() && rule.has_bars == has_bars &&
                   ranges::any_of(sure, shares);
        }
        const auto alike = ranges::count(rules, size, [](auto& row) { return row.cells.size(); });
        const auto squares = rule.has_bars ? size : ranges::count_if(rule.cells, is_written);
        return squares > (rule.cells[0] == sign_cell('#') ? 3U : 1U) &&
               std::cmp_equal(alike, squares);
    }

    /// Whether the grid ends at the blank line or rule so far ahead.
    [[nodiscard]] bool ends(Input& input, std::size_t ahead) const {
        const bool is_blank = input.line(ahead).shape == Shape::blank;
        if (sure.empty() || sure.size() >= width()) return is_blank || !sure.empty();
        const GridLine next(input.line(ahead));
        // Strokes may yet be one row too many, as may empty cells if some stand above as well.
        if (is_row(next) && (!is_void(next) || (!rules.empty() && rules[0].line < sure[0].line)))
            return false;
        std::size_t rows =
            sure.size() + ranges::count_if(rules, [&](auto& rule) { return is_row(rule); });
        if (rows >= width()) return true;
        // Rows below a blank line that would be too many are the next board.
        while (is_blank && rows <= width() && input.line(++ahead).shape == Shape::row) ++rows;
        return rows > width();
    }

    /// Takes the line so far ahead, if it belongs to the grid.
    bool add(Input& input, std::size_t ahead) {
        const TextLine& line = input.line(ahead);
        if (line.shape == Shape::blank || line.shape == Shape::rule) {
            if (ends(input, ahead)) return false;
            if (GridLine rule(line); !rule.cells.empty()) rules.push_back(std::move(rule));
            return true;
        }
        const bool may_be = line.shape == Shape::row || line.may_be_row;
        if (sure.empty() ? !starts_grid(input, ahead) : !may_be || sure.size() > Board::max_size)
            return false;
        GridLine row(line);
        // A number or two below a grid are no row of it unless they fit.
        const bool is_short = line.shape < Shape::row && !sure.empty();
        if (is_short && row.cells.size() != sure[0].cells.size()) return false;
        has_bars = row.has_bars;
        sure.push_back(std::move(row));
        return true;
    }
};

}  // namespace

Row cut_row(std::span<const Token> tokens, std::uint64_t line) {
    const auto items = ranges::count_if(tokens, &Token::is_item);
    const bool has_commas = ranges::count(tokens, ',', &Token::kind) > 0;
    const auto bars = ranges::count_if(tokens, [](const Token& token) { return token.is('|'); });
    Row row{{}, line};
    row.cells.reserve(tokens.size());
    // A cell is blank if nothing stands in it, or between [ and ].
    bool is_open = bars == 0;
    for (const Token& token : tokens) {
        int ends = has_commas ? token.kind == ',' && (bars == 0 || token.is('|')) : token.gap / 256;
        if (ends > 0 && !std::exchange(is_open, true)) --ends;
        for (; ends > 0; --ends) row.cells.push_back(blank_cell);
        if (token.is('[') && (&token)[1].is(']')) row.cells.push_back(sign_cell('.'));
        if (!token.is_item() || (token.is_any("wv") && &token == &tokens.back())) continue;
        is_open = false;
        add_cells(row.cells, token, items<3, bars> 4);
    }
    if (is_open && bars == 0 && !row.cells.empty()) row.cells.push_back(blank_cell);
    return row;
}

bool starts_grid(Input& input, std::size_t ahead) {
    const TextLine& line = input.line(ahead);
    if (!line.may_be_row || line.shape == Shape::row) return line.shape == Shape::row;
    if (input.options.form) return input.wants(BoardForm::grid);
    // In a run of lists of columns, `0 0 1 1` is one more. With a single 1 it may start a matrix.
    const bool is_in_run = input.last.form == BoardForm::columns && input.last.is_adjacent;
    const bool is_odd = ranges::count(line.text, '1') != 1 && !has_any(line.text, ".");
    if (is_in_run && is_odd && line.shape == Shape::list) return false;
    const std::size_t second = input.solid(ahead + 1);
    const TextLine& next = input.line(second);
    if (next.shape != Shape::row && !next.may_be_row) return false;
    if (line.shape == Shape::list && next.shape == Shape::list) return true;
    const std::size_t width = GridLine(line).cells.size();
    // 0 1, 1 0 and a third line like them are pairs.
    const bool are_pairs =
        width == 2 && (input.line(second + 1).shape == Shape::pair || input.size > 2);
    return width > 1 && width == GridLine(next).cells.size() && !are_pairs;
}

Rows gather_grid(Input& input) {
    Grid grid;
    std::size_t length = 0;
    while (length < Input::max_talk && grid.add(input, length)) ++length;
    const std::size_t width = grid.sure.empty() ? Input::max_talk : grid.width();
    Rows rows = grid.rules.empty() ? std::exchange(grid.sure, {}) : grid.sure;
    for (const GridLine& rule : grid.rules) {
        if (grid.sure.size() < width && grid.is_row(rule)) rows.push_back(rule);
    }
    for (; length > 0; --length)
        rows.empty() || input.line().is_comment ? input.pass_over() : input.drop();
    if (rows.empty()) return rows;
    ranges::sort(rows, {}, &Row::line);
    // A spreadsheet saves an empty first row and a spacer above the board alike.
    input.fail_if(rows.size() > width && is_void(rows[0]) && is_void(rows.back()), rows.back().line,
                  "it is unclear which of the empty rows belong to the board; write 0 in them");
    while (rows.size() > width && is_void(rows[0]) && !grid.has_bars) rows.erase(rows.begin());
    return squares_of(std::move(rows), grid.has_bars);
}

void append_grid(std::string& out, const Board& board) {
    for (int row = 0; row < board.size(); ++row) {
        for (int column = 0; column < board.size(); ++column) {
            const bool queen = board.has_queen({row, column});
            const bool blocked = board.is_blocked({row, column});
            if (queen && blocked) {
                throw Error(ErrorCode::bad_input, "a grid cannot show a queen on a blocked square");
            }
            out += queen ? 'Q' : (blocked ? 'x' : '.');
            out += column + 1 < board.size() ? ' ' : '\n';
        }
    }
}

}  // namespace nqueens::notation
