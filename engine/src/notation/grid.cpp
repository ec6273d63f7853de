// A row a line: tight or spaced, framed, labelled, or a spreadsheet's matrix.

#include <fmt/format.h>

#include <algorithm>

#include "notation/forms.hpp"
#include "notation/grid_row.hpp"
#include "notation/recognise.hpp"

namespace nqueens::notation {
namespace {

// Every row with a rule above it, and one below the last.
constexpr std::size_t max_lines = 2 * Board::max_size + 1;

bool is_number(int cell) { return cell >= 0; }

/// Whether the row leaves its empty squares blank, as a spreadsheet may.
bool has_gaps(const GridRow& row) {
    return !row.has_bars && std::ranges::count(row.cells, GridRow::gap) > 0;
}

/// Strokes are squares if the other rows use the same ones for squares, and else a rule.
std::vector<const GridRow*> without_rules(const std::vector<GridRow>& lines) {
    const GridRow* sure = nullptr;
    unsigned strokes = 0;
    for (const GridRow& line : lines) {
        if (line.only_strokes) continue;
        sure = &line;
        strokes |= line.strokes;
    }
    std::vector<const GridRow*> rows;
    for (const GridRow& line : lines) {
        const bool is_row =
            !line.only_strokes ||
            (sure != nullptr ? line.has_bars == sure->has_bars && (line.strokes & strokes) != 0
                             : line.cells.size() == lines.size() && lines.size() > 1);
        if (is_row && !(line.only_strokes && line.cells.empty())) rows.push_back(&line);
    }
    return rows;
}

/// How many cells of each row are labels: none, the first, or the first and the last.
std::size_t labels_of(std::span<const GridRow* const> rows) {
    const auto all = [&](auto test) {
        return std::ranges::all_of(rows, [&](const GridRow* row) { return test(row->cells); });
    };
    if (!all([](auto& cells) { return cells.size() > 1 && is_number(cells.front()); })) return 0;
    // Labels that end at 1 look like squares, unless the true squares are not digits.
    if (all([](auto& cells) { return cells.front() <= 1; }) &&
        !all([&](auto& cells) { return cells.size() == rows.size() + 1 && cells.back() < 0; })) {
        return 0;
    }
    return all([](auto& cells) { return cells.size() > 2 && cells.back() == cells.front(); }) ? 2
                                                                                              : 1;
}

class GridReader {
  public:
    GridReader(Text& text, const GridHeading& heading) : text_(text), heading_(heading) {}

    std::optional<AnyBoard> read(const ColumnRules& rules) {
        while (text_.peek() != Text::end && take_line()) text_.skip_line();
        const std::vector<const GridRow*> kept = without_rules(lines_);
        if (kept.empty()) return std::nullopt;
        const GridRow& first = *kept.front();
        if (kept.size() == 1 && heading_.column_labels == 0 && !first.has_bars &&
            !first.cells.empty() && std::ranges::all_of(first.cells, is_number)) {
            return as_columns(text_, first.line, first.cells, rules);
        }
        if (text_.peek() != Text::end && rows_missing() > heading_.void_rows) {
            text_.fail(
                fmt::format("expected row {} of the grid that starts on line {}, but found {}",
                            kept.size() + 1, first.line, quote(text_.line())));
        }
        std::vector<GridRow> rows = without_labels(kept);
        add_void_rows(rows);
        Board board = board_of_rows(text_, rows);
        for (const int labels : {heading_.column_labels, footer_labels_}) {
            if (labels == 0 || labels == board.size()) continue;
            text_.fail_at(first.line, fmt::format("the grid has {} columns, but {} labels for them",
                                                  board.size(), labels));
        }
        return board;
    }

  private:
    /// Returns whether the current line belongs to the grid.
    bool take_line() {
        const std::string_view line = without_comment(text_.line());
        switch (recognise(text_.line())) {
            case Form::comment: return true;
            case Form::blank: return rows_missing() > (is_sheet() ? heading_.void_rows : 0);
            case Form::void_row:
                if (rows_missing() <= 0) return false;
                if (!is_sheet()) return true;
                break;
            case Form::column_labels:
                if (rows_missing() > 0 || footer_labels_ > 0) return false;
                footer_labels_ = column_labels(line);
                return true;
            case Form::grid:
                if (footer_labels_ > 0) return false;
                break;
            default: return false;
        }
        if (line.size() == Text::max_line_bytes) require_board_size(text_, line.size());
        if (lines_.size() == max_lines) require_board_size(text_, max_lines);
        lines_.push_back(parse_row(text_, line));
        return true;
    }

    [[nodiscard]] bool is_sheet() const { return !lines_.empty() && has_gaps(lines_.front()); }

    [[nodiscard]] std::ptrdiff_t rows_missing() const {
        const std::vector<const GridRow*> rows = without_rules(lines_);
        if (rows.empty()) return 0;
        return std::ssize(rows.front()->cells) - static_cast<int>(labels_of(rows)) -
               std::ssize(rows);
    }

    [[nodiscard]] std::vector<GridRow> without_labels(std::span<const GridRow* const> kept) const {
        const std::size_t labels = labels_of(kept);
        const auto label = [&](std::size_t i) { return kept[i]->cells.front(); };
        std::vector<GridRow> rows;
        for (std::size_t i = 0; i < kept.size(); ++i) {
            std::vector<int>& cells = rows.emplace_back(*kept[i]).cells;
            if (labels == 0) continue;
            if (i > 0 && label(i) - label(i - 1) != (label(1) > label(0) ? 1 : -1)) {
                text_.fail_at(kept[i]->line, fmt::format("row label {} does not follow {}",
                                                         label(i), label(i - 1)));
            }
            cells.erase(cells.begin());
            if (labels == 2) cells.pop_back();
        }
        return rows;
    }

    /// A spreadsheet saves an empty first row and a spacer above the board alike.
    void add_void_rows(std::vector<GridRow>& rows) const {
        if (!is_sheet() || heading_.void_rows == 0) return;
        const auto is_gap = [](int cell) { return cell == GridRow::gap; };
        const std::ptrdiff_t missing = rows_missing();
        if (missing < heading_.void_rows && std::ranges::all_of(rows.back().cells, is_gap)) {
            text_.fail_at(rows.back().line,
                          "it is unclear which of the empty rows belong to the "
                          "board; write 0 in the empty squares");
        }
        if (missing <= 0 || missing > heading_.void_rows) return;
        GridRow empty = rows.front();
        std::ranges::fill(empty.cells, GridRow::gap);
        rows.insert(rows.begin(), missing, empty);
    }

    Text& text_;
    GridHeading heading_;
    std::vector<GridRow> lines_;
    int footer_labels_ = 0;
};

}  // namespace

std::optional<AnyBoard> read_grid(Text& text, const GridHeading& heading,
                                  const ColumnRules& rules) {
    return GridReader(text, heading).read(rules);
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
