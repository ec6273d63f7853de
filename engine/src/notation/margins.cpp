// Which of a grid's cells are no squares, but labels, padding or the gap to the next grid.

#include <map>

#include "notation/readings.hpp"

namespace nqueens::notation {
namespace {

/// Where empty squares are written out, columns of blank cells around them are only padding.
/// Between bars a blank cell is more often a square, so there it takes rows with no other blank.
void strip_padding(Strips& rows, bool has_bars) {
    std::ptrdiff_t first = Text::max_piece, last = 0;
    for (const auto& [cells, line] : rows) {
        first = std::min(first, ranges::find_if(cells, is_written) - cells.begin());
        last = std::max(last, cells.rend() - find_if(cells.rbegin(), cells.rend(), is_written));
    }
    const auto is_full = [&](const Strip& row) {  // Two cells may be a label and a queen.
        return last - first > 2 && ranges::count_if(row.cells, is_written) == last - first;
    };
    if (ranges::none_of(rows, shows_empties) || (has_bars && !ranges::all_of(rows, is_full)))
        return;
    for (auto& [cells, line] : rows)
        cells = cells.first(std::min(last, std::ssize(cells)))
                    .subspan(std::min(first, std::ssize(cells)));
}

/// Labels at either end of the rows count up or down by one, in numbers or in letters.
void strip_labels(Strips& rows, bool in_front) {
    if (ranges::any_of(rows, [](const Strip& row) { return row.cells.size() < 2; })) return;
    const auto label = [&](int i) { return in_front ? rows[i].cells[0] : rows[i].cells.back(); };
    for (std::size_t i = 1; i < rows.size(); ++i) {
        if (label(i) != label(i - 1) + (label(1) > label(0) ? 1 : -1)) return;
    }
    // Labels that end at 1 look like squares, unless the true squares are signs.
    const bool are_signs = rows[0].cells.size() == rows.size() + 1 && is_sign(rows[0].cells.back());
    const bool are_high = rows.size() > 1 && std::max(label(0), label(rows.size() - 1)) > 1;
    if (is_sign(label(0)) ? rows.size() < 3 : !are_high && !(in_front && are_signs)) return;
    for (auto& [cells, line] : rows) cells = cells.subspan(in_front ? 1 : 0, cells.size() - 1);
}

}  // namespace

bool shows_empties(const Strip& row) {
    const bool has_q = ranges::count(row.cells, sign_cell('Q')) > 0;
    // The first 0 may be a label.
    return ranges::any_of(row.cells, [&](const int& cell) {
        if (!is_sign(cell)) return cell == 0 && &cell != row.cells.data();
        return glyph_of(cell) > 0x7f ||
               (!Set(" QqXx1")(glyph_of(cell)) && (has_q || cell != sign_cell('*')));
    });
}

Strips squares_of(Strips rows, bool has_bars) {
    strip_padding(rows, has_bars);
    strip_labels(rows, false);
    strip_labels(rows, true);
    return rows;
}

std::vector<Strips> side_by_side(const Strips& rows) {
    const std::size_t size = rows.size(), width = rows[0].cells.size();
    if (size < 4 || width < 2 * size) return {};
    const bool has_gutter = (width + 1) % (size + 1) == 0 && !is_written(rows[0].cells[size]);
    const std::size_t step = has_gutter ? size + 1 : size;
    std::vector<Strips> grids(width / step + (has_gutter ? 1 : 0));
    // One sign must come once in nearly every row of each. The top half of one board has too few.
    std::map<int, std::size_t> times_alone;
    for (const auto& [cells, line] : rows) {
        if (cells.size() != grids.size() * step - (step - size)) return {};
        for (std::size_t i = 0; i < grids.size(); ++i) {
            if (has_gutter && i > 0 && is_written(cells[i * step - 1])) return {};
            const auto some =
                grids[i].emplace_back(Strip{cells.subspan(i * step, size), line}).cells;
            for (const int cell : some) times_alone[cell] += ranges::count(some, cell) == 1 ? 1 : 0;
        }
    }
    const auto is_queens = [&](const auto& sign) { return sign.second + 2 >= size * grids.size(); };
    return ranges::any_of(times_alone, is_queens) ? grids : std::vector<Strips>();
}

}  // namespace nqueens::notation
