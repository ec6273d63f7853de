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
    return {board, own, static_cast<double>(split.columns[columns].size()) * (halved ? 2 : 1)};
}

}  // namespace

Layout::Layout(const OpenSquares& open, const Split& split, int tile, std::size_t lanes,
               int least_parts, const Tuning& tuning)
    : tile_(std::min(tile, static_cast<int>(split.rows[odd].size()))),
      slides_(split.slides()),
      colours_{ColourLayout(source_of(open, split, even, even), source_of(open, split, odd, odd),
                            lanes, tuning.join),
               ColourLayout(source_of(open, split, even, odd), source_of(open, split, odd, even),
                            lanes, tuning.join)} {
    if (slides_) row_sets_each_[light] = 1.0 * split.even_lines / split.even_even_queens;
    // Work grows with an anchor's rank: half of it lies above this one.
    const double median = split.folding == Folding::odd_size ? 0.7 : 0.84;
    const auto typical = static_cast<int>(median * static_cast<double>(split.rows[even].size()));
    for (const Parity parity : {even, odd})
        mean_sets_[parity] = split.columns_with(typical, parity);
    choose_blocks(split, least_parts, tuning);
    for (const Colour colour : {dark, light}) {
        ColourLayout& c = colours_[colour];
        const auto sets = [&](Parity parity) {
            return std::min<double>(blocks_[parity], mean_sets_[parity]);
        };
        c.key_size = key_size_for(c.table.depth * sets(table_columns(colour)),
                                  c.probes.depth * tile_ * sets(probe_columns(colour)));
    }
}

std::vector<Colour> Layout::tiled_colours() const {
    return slides_ ? std::vector{dark} : std::vector{heavy(), other(heavy())};
}

void Layout::choose_blocks(const Split& split, int least_parts, const Tuning& tuning) {
    constexpr double shortest_part_cycles = 3e6;
    // The lane join gains nothing from size, and is 1.3 times faster at N = 22 if its cells stay in
    // the second-level cache.
    constexpr double most_lane_sets = 256;
    // The keyed join is no faster with more at N = 28, and parts that long are slow to sample.
    constexpr double most_keyed_sets = 1000;
    const double worth = tile_ * cycles(mean_sets_) / shortest_part_cycles;
    const double least_cuts = std::floor(std::sqrt(std::clamp<double>(worth, 1, least_parts)));
    for (const Parity parity : {even, odd}) {
        const auto sets = static_cast<double>(split.columns[parity].size());
        const Colour tabled = parity == table_columns(dark) ? dark : light;
        const double depth = std::max(
            {colours_[tabled].table.depth, tile_ * colours_[other(tabled)].probes.depth, 1.0});
        const double most =
            std::min({tuning.most_placements / depth, std::sqrt(tuning.most_cells / tile_),
                      colours_[heavy()].by_lanes ? most_lane_sets : most_keyed_sets});
        blocks_[parity] =
            static_cast<int>(std::ceil(sets / std::max(std::ceil(sets / most), least_cuts)));
    }
}

Colour Layout::heavy() const noexcept {
    return colours_[dark].queens() >= colours_[light].queens() ? dark : light;
}

double Layout::cycles(By<Parity, double> column_sets) const noexcept {
    double each = 0.6;
    for (const Colour c : {dark, light}) each += row_sets_each_[c] * colours_[c].cycles;
    // Short rows of cells cost as much as if they had this many more.
    constexpr double overhead = 10;
    return 1000 + each * (column_sets[even] + overhead) * (column_sets[odd] + overhead);
}

double Layout::thread_bytes() const noexcept {
    constexpr double stack_and_halves = 2 << 20;
    // Sets of wide spread hold up to twice the mean.
    constexpr double margin = 2;
    double building = 0;
    double holding = 0;
    double matrices = 0;
    for (const Colour colour : {dark, light}) {
        const ColourLayout& c = colours_[colour];
        const double probes = tile_ * blocks_[probe_columns(colour)] * c.probes.depth;
        const double table = blocks_[table_columns(colour)] * c.table.depth;
        const double halves =
            tile_ * 16 * std::pow(0.65 * c.probes.board.width(), (c.probes.queens + 1) / 2);
        building = std::max(building, 40 * probes + halves);
        holding += probe_bytes(colour, tile_, blocks_[probe_columns(colour)]) + 60 * table;
        matrices += c.by_lanes ? 1 : tile_;
    }
    const double cells = 2 * matrices * (blocks_[even] + 64) * (blocks_[odd] + 64);
    return stack_and_halves + margin * (building + holding) + cells;
}

double Layout::probe_bytes(Colour colour, double row_sets, double column_sets) const noexcept {
    // A row set that slides takes probes from other tiles too.
    return 1000 +
           row_sets_each_[colour] * row_sets * column_sets * colours_[colour].probe_list_bytes();
}

double Layout::table_bytes(Colour colour, double column_sets) const noexcept {
    return row_sets_each_[colour] * (12000 + column_sets * colours_[colour].table_list_bytes());
}

}  // namespace nqueens::split
