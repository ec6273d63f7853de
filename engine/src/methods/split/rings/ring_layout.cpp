#include "methods/split/rings/ring_layout.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "methods/split/join/keyed_join.hpp"

namespace nqueens::split {
namespace {

double all_sets(const std::vector<Bracelet>& bracelets) {
    return sets_in(bracelets, {0, static_cast<int>(bracelets.size())});
}

RingColour measure_colour(const RingSplit& split, Colour colour, std::size_t lanes,
                          Tuning::Join join) {
    const int n = split.board_size;
    // A light table on the even rows serves many units, and in the balanced split is a dark one
    // too. But its probes then have only a block of even columns, which on large boards is too few.
    const bool is_turned =
        colour == light && split.folding != Folding::balanced && split.blocks[even].size() > 4;
    const Parity rows = is_turned ? odd : even, columns = colour == dark ? rows : other(rows);
    const OpenSquares open = open_squares(Board(n));
    const auto source = [&](Parity down, Parity across, Parity if_even) {
        // With an even N, the light squares are the dark ones in a mirror.
        const SubBoard board(open, n % 2 == 0 ? if_even : down, n % 2 == 0 ? if_even : across);
        const Lines swap = colour == dark ? 0 : (Lines{1} << (n + 1 - first_line(down)) / 2) - 1;
        std::vector<Lines> own;
        for (const Bracelet& bracelet : split.bracelets[down]) {
            for (const Lines set : bracelet) own.push_back(set ^ swap);
        }
        return Source(board, own, all_sets(split.bracelets[across]));
    };
    return {{source(rows, columns, even), source(other(rows), other(columns), odd), lanes, join},
            rows,
            columns};
}

/// `rows` and `columns` are the most sets that a box has for the table, and for the probes.
void choose_lots(RingColour& c, std::pair<double, double> rows, std::pair<double, double> columns,
                 const Tuning& tuning) {
    // Larger joins are quicker, until their cells leave the caches.
    constexpr double most_table_lists = 3000, most_probe_lists = 10000;
    const auto rows_for = [&](double lists, double depth, double sets) {
        return std::max(
            std::round(std::min(lists, 3 * tuning.most_placements / std::max(depth, 1.0)) / sets),
            1.0);
    };
    const double table_rows =
        std::min(rows_for(most_table_lists, c.table.depth, columns.first), rows.first);
    const double probe_rows =
        std::min(rows_for(most_probe_lists, c.probes.depth, columns.second), rows.second);
    c.table_rows = static_cast<std::size_t>(table_rows);
    c.probe_rows = static_cast<std::size_t>(probe_rows);
    // A typical lot has a third of the largest bracelet, and most of a strip.
    c.key_size =
        key_size_for(0.7 * std::min(table_rows, rows.first / 3) * columns.first * c.table.depth,
                     0.7 * std::min(probe_rows, rows.second / 3) * columns.second * c.probes.depth);
}

}  // namespace

RingLayout::RingLayout(const RingSplit& split, std::size_t lanes, const Tuning& tuning)
    : colours{measure_colour(split, dark, lanes, tuning.join),
              measure_colour(split, light, lanes, tuning.join)},
      heavy(colours[dark].table.queens > colours[light].table.queens ||
                    split.folding == Folding::balanced
                ? dark
                : light) {
    const By<Parity, double>& rows =
        most_rows = {static_cast<double>(split.bracelets[even].front().size()),
                     static_cast<double>(split.bracelets[odd].front().size())};
    const double deepest = std::max({colours[heavy].table.depth, colours[heavy].probes.depth, 1.0});
    // So that the probes of a part, about 15 bytes each, can stay in the cache.
    const double most_sets =
        std::min(24 * tuning.most_placements / deepest / rows[odd], std::sqrt(tuning.most_cells));
    By<Parity, double>& widths = most_columns;
    for (const Parity parity : {even, odd}) {
        const std::vector<Bracelet>& bracelets = split.bracelets[parity];
        for (const Block block : split.blocks[parity]) {
            const int ranks = block.end - block.first;
            const int cuts =
                std::min(static_cast<int>(std::ceil(sets_in(bracelets, block) / most_sets)), ranks);
            for (int i = 0; i < cuts; ++i) {
                strips[parity].push_back(
                    {block.first + ranks * i / cuts, block.first + ranks * (i + 1) / cuts});
                widths[parity] =
                    std::max(widths[parity], sets_in(bracelets, strips[parity].back()));
            }
        }
    }

    constexpr double stack_and_halves = 4 << 20;
    // While a lot is being sorted, and for lists of wide spread, which hold up to twice the mean.
    constexpr double bytes_to_sort = 48, margin = 1.5;
    const double cells = rows[even] * rows[odd] * (widths[even] + 8) * (widths[odd] + 8);
    double in_hand = 0;
    for (const Colour colour : {dark, light}) {
        RingColour& c = colours[colour];
        const Parity parity = c.table_row_parity;
        // Of a box's cells along one axis, only this share has to be joined.
        const double share = static_cast<double>(c.queens()) / split.board_size;
        const double joined =
            split.board_size % 2 == 0 ? share : (1 - (1 - share) * (1 - share)) / 2;
        cycles += joined * joined * c.cycles + (split.board_size % 2 == 0 ? 0.3 : 0.08);
        const Parity across = c.table_column_parity;
        choose_lots(c, {rows[parity], rows[other(parity)]}, {widths[across], widths[other(across)]},
                    tuning);
        // The probes drop a third of their lists.
        const double table = c.table_list_bytes(), probes = 0.7 * c.probe_list_bytes();
        const double table_lists = static_cast<double>(c.table_rows) * widths[across];
        const double probe_lists = static_cast<double>(c.probe_rows) * widths[other(across)];
        in_hand = std::max(in_hand, table_lists * table + probe_lists * probes +
                                        bytes_to_sort * std::max(table_lists * c.table.depth,
                                                                 probe_lists * c.probes.depth));
        probe_bytes +=
            rows[other(parity)] *
            sets_in(split.bracelets[other(across)], split.blocks[other(across)].front()) * probes;
        split_bytes +=
            all_sets(split.bracelets[parity]) * all_sets(split.bracelets[across]) * table +
            all_sets(split.bracelets[other(parity)]) * all_sets(split.bracelets[other(across)]) *
                probes;
    }
    // The two matrices together have about as many cells as the box.
    thread_bytes = stack_and_halves + margin * in_hand + 2 * cells;
}

}  // namespace nqueens::split
