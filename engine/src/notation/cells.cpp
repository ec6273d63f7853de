// A grid's lines become rows of cells, and those that are only labels or padding are taken off.

#include "notation/cells.hpp"

#include <map>
#include <utility>

namespace nqueens::notation {
namespace {

/// Where empty squares are written out, columns of blank cells around them are only padding.
void strip_padding(Rows& rows) {
    std::ptrdiff_t first = Text::max_piece;
    std::ptrdiff_t last = 0;
    bool has_empties = false;
    for (const auto& [cells, line] : rows) {
        // One 0 may be a label.
        has_empties = has_empties || ranges::count_if(cells, is_empty) >
                                         (cells.size() > 3 && ranges::count(cells, 0) == 1 ? 1 : 0);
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
    const bool are_high = rows.size() > 1 && std::max(label(0), label(rows.size() - 1)) > 1;
    if (is_sign(label(0)) ? rows.size() < 3 : !are_high && !(in_front && are_signs)) return;
    for (auto& [cells, line] : rows) cells.erase(in_front ? cells.begin() : cells.end() - 1);
}

/// Digits are a tight row like 0100 if nothing but a label stands beside them. Between many bars a
/// square may be drawn wide, as in |###|_Q_|.
void add_cells(Columns& cells, const Token& token, bool is_alone, bool is_barred) {
    std::string_view signs = token.text;
    const bool is_tight =
        is_alone && signs.size() > 1 && (has_only(signs, "01-") || has_only(signs, "1.-"));
    if (token.is_number() && !is_tight) return cells.push_back(token.value);
    const bool is_wide = is_barred && !has_any(signs, ".");
    if (is_wide && !has_only(signs, "_#-")) signs.remove_prefix(signs.find_first_not_of("_#-"));
    cells.push_back(sign_cell(take_glyph(signs)));
    while (!is_wide && !signs.empty()) cells.push_back(sign_cell(take_glyph(signs)));
}

}  // namespace

Row cut_row(std::span<const Token> tokens, std::uint64_t line) {
    const auto items = ranges::count_if(tokens, &Token::is_item);
    const bool has_commas = ranges::count(tokens, ',', &Token::kind) > 0;
    const auto bars = ranges::count_if(tokens, [](const Token& token) { return token.is('|'); });
    const bool has_tabs =
        ranges::none_of(tokens.subspan(tokens.empty() ? 0 : 1),
                        [](const Token& t) { return t.is_item() && t.gap > 0 && t.gap < 256; });
    Row row{{}, line};
    row.cells.reserve(tokens.size());
    // A cell is blank if nothing stands in it, or between [ and ].
    bool is_open = bars == 0;
    for (const Token& token : tokens) {
        int ends = has_commas ? token.kind == ',' && (bars == 0 || token.is('|'))
                              : has_tabs * token.gap / 256;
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

Rows squares_of(Rows rows, bool has_bars) {
    if (!has_bars) strip_padding(rows);
    strip_labels(rows, false);
    strip_labels(rows, true);
    return rows;
}

std::vector<Rows> side_by_side(const Rows& rows) {
    const std::size_t size = rows.size(), width = rows[0].cells.size();
    if (size < 4 || width < 2 * size) return {};
    const bool has_gutter = (width + 1) % (size + 1) == 0 && !is_written(rows[0].cells[size]);
    const std::size_t step = has_gutter ? size + 1 : size;
    std::vector<Rows> grids(width / step + (has_gutter ? 1 : 0));
    // The top half of one board has too few queens to pass for two.
    std::map<int, std::size_t> times_alone;
    for (const auto& [cells, line] : rows) {
        if (cells.size() != grids.size() * step - (step - size)) return {};
        for (std::size_t i = 0; i < grids.size(); ++i) {
            const auto some = std::span(cells).subspan(i * step, size);
            if (has_gutter && i > 0 && is_written(cells[i * step - 1])) return {};
            grids[i].push_back({{some.begin(), some.end()}, line});
            for (const int cell : some) times_alone[cell] += ranges::count(some, cell) == 1 ? 1 : 0;
        }
    }
    const auto is_queens = [&](const auto& sign) { return sign.second + 2 >= size * grids.size(); };
    return ranges::any_of(times_alone, is_queens) ? grids : std::vector<Rows>();
}

}  // namespace nqueens::notation
