#include "methods/split/tiles/layout.hpp"

#include <algorithm>
#include <cmath>

#include "methods/split/join/keyed_join.hpp"

namespace nqueens::split {
namespace {

Source source_of(const OpenSquares& open, const Split& split, Parity rows, Parity columns) {
    const SubBoard board(open, rows, columns);
    std::vector<Lines> own;
    for (const RankedSet& set : split.rows[rows]) own.push_back(board.rows_of(set.dark));
    // The family of even column sets lacks its mirror images.
    const bool halved = split.folding == Folding::odd_size && columns == even;
    return {board, own, size_of(split.columns[columns]) * (halved ? 2 : 1)};
}

/// How many row sets' cells are computed for each that the plan lists.
double row_sets_each(const Split& split, Colour colour) noexcept {
    return split.slides() && colour == light ? 1.0 * split.even_lines / split.even_even_queens : 1;
}

int choose_block(const Layout& layout, Parity parity, double sets, double least_cuts,
                 const Tuning& tuning) {
    // The lane join gains nothing from size, and is 1.3 times faster at N = 22 if its cells stay in
    // the second-level cache.
    constexpr double most_lane_sets = 256;
    // The keyed join is no faster with more at N = 28, and parts that long are slow to sample.
    constexpr double most_keyed_sets = 1000;
    const Colour tabled = parity == table_columns(dark) ? dark : light;
    const double depth = std::max({layout.colours[tabled].table.depth,
                                   layout.tile * layout.colours[other(tabled)].probes.depth, 1.0});
    const double most =
        std::min({tuning.most_placements / depth, std::sqrt(tuning.most_cells / layout.tile),
                  layout.colours[layout.heavy].by_lanes ? most_lane_sets : most_keyed_sets});
    return static_cast<int>(std::ceil(sets / std::max(std::ceil(sets / most), least_cuts)));
}

void measure_memory(Layout& layout, const Split& split) {
    constexpr double stack_and_halves = 2 << 20;
    // Sets of wide spread hold up to twice the mean.
    constexpr double margin = 2;
    const double tile = layout.tile;
    double building = 0, holding = 0, matrices = 0;
    for (const Colour colour : {dark, light}) {
        const ColourLayout& c = layout.colours[colour];
        // A row set that slides takes tables and probes from other anchors and tiles too.
        const double each = row_sets_each(split, colour);
        const double probe_lists = tile * layout.blocks[probe_columns(colour)];
        const double halves =
            tile * 16 * std::pow(0.65 * c.probes.board.width(), (c.probes.queens + 1) / 2);
        building = std::max(building, 40 * probe_lists * c.probes.depth + halves);
        holding += each * probe_lists * c.probe_list_bytes() +
                   60 * layout.blocks[table_columns(colour)] * c.table.depth;
        matrices += c.by_lanes ? 1 : tile;
        layout.tile_bytes += 1000 + each * tile * size_of(split.columns[probe_columns(colour)]) *
                                        c.probe_list_bytes();
        layout.split_bytes +=
            size_of(split.rows[even]) * each *
            (12000 + size_of(split.columns[table_columns(colour)]) * c.table_list_bytes());
    }
    layout.split_bytes += layout.tile_bytes * std::ceil(size_of(split.rows[odd]) / tile);
    const double cells = 2 * matrices * (layout.blocks[even] + 64) * (layout.blocks[odd] + 64);
    layout.thread_bytes = stack_and_halves + margin * (building + holding) + cells;
}

}  // namespace

Layout::Layout(const OpenSquares& open, const Split& split, int tile_size, std::size_t lanes,
               int least_parts, const Tuning& tuning)
    : colours{ColourLayout(source_of(open, split, even, even), source_of(open, split, odd, odd),
                           lanes, tuning.join),
              ColourLayout(source_of(open, split, even, odd), source_of(open, split, odd, even),
                           lanes, tuning.join)},
      tile(std::min(tile_size, static_cast<int>(split.rows[odd].size()))),
      heavy(colours[dark].queens() >= colours[light].queens() ? dark : light),
      tiled_colours(split.slides() ? std::vector{dark} : std::vector{heavy, other(heavy)}) {
    for (const Colour c : {dark, light}) cell_cycles += row_sets_each(split, c) * colours[c].cycles;
    // Work grows with an anchor's rank: half of it lies above this one.
    const double median = split.folding == Folding::odd_size ? 0.7 : 0.84;
    const auto anchor = static_cast<int>(median * size_of(split.rows[even]));
    By<Parity, double> sets{1.0 * split.columns_with(anchor, even),
                            1.0 * split.columns_with(anchor, odd)};
    constexpr double shortest_part_cycles = 3e6;
    const double worth = tile * cycles(sets) / shortest_part_cycles;
    const double least_cuts = std::floor(std::sqrt(std::clamp<double>(worth, 1, least_parts)));
    for (const Parity p : {even, odd}) {
        blocks[p] = choose_block(*this, p, size_of(split.columns[p]), least_cuts, tuning);
        sets[p] = std::min<double>(sets[p], blocks[p]);
    }
    for (const Colour colour : {dark, light}) {
        ColourLayout& c = colours[colour];
        c.key_size = key_size_for(c.table.depth * sets[table_columns(colour)],
                                  c.probes.depth * tile * sets[probe_columns(colour)]);
    }
    measure_memory(*this, split);
}

double Layout::cycles(By<Parity, double> column_sets) const noexcept {
    // Short rows of cells cost as much as if they had this many more.
    constexpr double overhead = 10;
    return 1000 + cell_cycles * (column_sets[even] + overhead) * (column_sets[odd] + overhead);
}

}  // namespace nqueens::split
