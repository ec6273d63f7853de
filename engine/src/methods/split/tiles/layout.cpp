#include "methods/split/tiles/layout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "methods/split/join/keyed_join.hpp"
#include "methods/split/join/lane_join.hpp"

namespace nqueens::split {
namespace {

double mean_placements_of(const SubBoard& board, const Family& rows) {
    std::vector<Lines> own;
    for (const RankedSet& set : rows) own.push_back(board.rows_of(set.dark));
    return mean_placements(board, own);
}

ColourLayout colour_layout(const OpenSquares& open, const Split& split, Colour colour) {
    ColourLayout c{SubBoard(open, even, table_columns(colour)),
                   SubBoard(open, odd, probe_columns(colour))};
    c.table_queens = std::popcount(c.table_board.rows_of(split.rows[even].front().dark));
    c.probe_queens = std::popcount(c.probe_board.rows_of(split.rows[odd].front().dark));
    const auto sets = [&](Parity parity) {
        // The family of even column sets lacks its mirror images.
        const bool halved = split.folding == Folding::odd_size && parity == even;
        return static_cast<double>(split.columns[parity].size()) * (halved ? 2 : 1);
    };
    c.table_depth =
        mean_placements_of(c.table_board, split.rows[even]) / sets(table_columns(colour));
    c.probe_depth =
        mean_placements_of(c.probe_board, split.rows[odd]) / sets(probe_columns(colour));
    if (split.slides() && colour == light)
        c.row_sets_each = static_cast<double>(split.even_lines) / split.even_even_queens;
    return c;
}

}  // namespace

Layout::Layout(const OpenSquares& open, const Split& split, int tile, std::size_t lanes,
               int least_parts, const Tuning& tuning)
    : tile_(std::min(tile, static_cast<int>(split.rows[odd].size()))),
      slides_(split.slides()),
      colours_{colour_layout(open, split, dark), colour_layout(open, split, light)} {
    // Work grows with an anchor's rank: half of it lies above this one.
    const double median = split.folding == Folding::odd_size ? 0.7 : 0.84;
    const auto typical = static_cast<int>(median * static_cast<double>(split.rows[even].size()));
    for (const Parity parity : {even, odd})
        mean_sets_[parity] = split.columns_with(typical, parity);
    for (const Colour colour : {dark, light})
        peaceful_share_[colour] = peaceful_share(colours_[colour]);
    for (const Colour colour : {heavy(), other(heavy())}) {
        ColourLayout& c = colours_[colour];
        choose_lane_key(colour, tuning);
        const bool cheaper = lane_cycles(colour, mean_sets_) < keyed_cycles(colour, mean_sets_) &&
                             (split.folding == Folding::none || suits_lanes(c, lanes));
        c.by_lanes =
            lanes > 0 && c.probe_queens > 0 && c.probe_queens <= LaneProbes::most_queens &&
            (tuning.join == Tuning::Join::best ? cheaper : tuning.join == Tuning::Join::lanes);
        if (!c.by_lanes) c.lane_key = 0;
    }
    choose_blocks(split, least_parts, tuning);
    for (const Colour colour : {dark, light}) {
        ColourLayout& c = colours_[colour];
        const auto sets = [&](Parity parity) {
            return std::min<double>(blocks_[parity], mean_sets_[parity]);
        };
        c.key_size = key_size_for(c.table_depth * sets(table_columns(colour)),
                                  c.probe_depth * tile_ * sets(probe_columns(colour)));
    }
}

void Layout::choose_lane_key(Colour colour, const Tuning& tuning) {
    constexpr int most_size = 3;
    ColourLayout& c = colours_[colour];
    const std::optional<int> forced = tuning.lane_key_size;
    for (int size = 0; size < forced.value_or(most_size); ++size) {
        const double before = lane_cycles(colour, mean_sets_);
        const Diagonals added = busiest_diagonal(c, c.lane_key);
        c.lane_key |= added;
        if (!forced && lane_cycles(colour, mean_sets_) >= before) {
            c.lane_key ^= added;
            return;
        }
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
            {colours_[tabled].table_depth, tile_ * colours_[other(tabled)].probe_depth, 1.0});
        const double most =
            std::min({tuning.most_placements / depth, std::sqrt(tuning.most_cells / tile_),
                      colours_[heavy()].by_lanes ? most_lane_sets : most_keyed_sets});
        blocks_[parity] =
            static_cast<int>(std::ceil(sets / std::max(std::ceil(sets / most), least_cuts)));
    }
}

Colour Layout::heavy() const noexcept {
    const auto queens = [](const ColourLayout& c) { return c.table_queens + c.probe_queens; };
    return queens(colours_[dark]) >= queens(colours_[light]) ? dark : light;
}

// The constants below are cycles of a Zen 3 core with AVX2, fitted to the splits of N = 16 to 26.

double Layout::lane_cycles(Colour colour, By<Parity, double> column_sets) const noexcept {
    const ColourLayout& c = colours_[colour];
    const int key_size = std::popcount(c.lane_key);
    const double pieces = 1 << key_size;
    const double depth = c.table_depth * std::pow(0.85, key_size);
    const double vectors = (column_sets[table_columns(colour)] / 32 + 0.25) * (depth / 8 + 0.6);
    const double dots = (pieces - 1) * colours_[other(colour)].row_sets_each *
                        (1 << std::popcount(colours_[other(colour)].lane_key));
    return vectors * (column_sets[probe_columns(colour)] * (2.6 * c.probe_depth + 5 * pieces) +
                      300 * pieces) +
           1.5 * dots * column_sets[even] * column_sets[odd];
}

double Layout::keyed_cycles(Colour colour, By<Parity, double> column_sets) const noexcept {
    const ColourLayout& c = colours_[colour];
    const double probes = column_sets[probe_columns(colour)] * c.probe_depth;
    const double pairs = probes * column_sets[table_columns(colour)] * c.table_depth;
    const double busy = 1.5 * c.table_queens / c.table_board.board_size();
    const double key_bits = std::log2(1 + std::min(tile_ * probes, 1e6) / 150);
    const double scanned = pairs * std::pow(std::max(1 - 1.2 * busy * busy, 0.3), key_bits);
    return 23 * probes + scanned / 256 * 12 + 12 * pairs * peaceful_share_[colour];
}

double Layout::cycles(By<Parity, double> column_sets) const noexcept {
    double sum = 1000 + 0.6 * column_sets[even] * column_sets[odd];
    for (const Colour colour : {dark, light}) {
        sum += colours_[colour].row_sets_each * (colours_[colour].by_lanes
                                                     ? lane_cycles(colour, column_sets)
                                                     : keyed_cycles(colour, column_sets));
    }
    return sum;
}

double Layout::listing_cycles(Parity row_parity, By<Parity, double> column_sets) const noexcept {
    double sum = 0;
    for (const Colour colour : {dark, light}) {
        const ColourLayout& c = colours_[colour];
        const bool is_table = row_parity == even;
        const int queens = is_table ? c.table_queens : c.probe_queens;
        const double depth = is_table ? c.table_depth : c.probe_depth;
        const double halvings = std::ldexp(0.8, queens) / std::sqrt(queens + 1);
        sum += std::ldexp(4, c.table_board.width()) +
               column_sets[is_table ? table_columns(colour) : probe_columns(colour)] *
                   (100 + 40 * halvings + 200 * depth);
    }
    return sum;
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
        const double probes = tile_ * blocks_[probe_columns(colour)] * c.probe_depth;
        const double table = blocks_[table_columns(colour)] * c.table_depth;
        const double halves =
            tile_ * 16 * std::pow(0.65 * c.probe_board.width(), (c.probe_queens + 1) / 2);
        building = std::max(building, 40 * probes + halves);
        holding += probe_bytes(colour, tile_, blocks_[probe_columns(colour)]) + 60 * table;
        matrices += c.by_lanes ? 1 << std::popcount(c.lane_key) : tile_;
    }
    const double cells = 2 * matrices * (blocks_[even] + 64) * (blocks_[odd] + 64);
    return stack_and_halves + margin * (building + holding) + cells;
}

double Layout::probe_bytes(Colour colour, double row_sets, double column_sets) const noexcept {
    const ColourLayout& c = colours_[colour];
    const double each = c.by_lanes ? c.probe_queens + 1.5 : 4 + 1.3 * c.probe_queens;
    // A row set that slides takes probes from other tiles too.
    return 1000 + c.row_sets_each * row_sets * column_sets * c.probe_depth * each;
}

double Layout::table_bytes(Colour colour, double column_sets) const noexcept {
    const ColourLayout& c = colours_[colour];
    return c.row_sets_each * std::pow(1.6, std::popcount(c.lane_key)) *
           (12000 + column_sets * c.table_depth * 12);
}

double expected_cycles(const OpenSquares& open) {
    constexpr int usual_tile = 16;
    constexpr std::size_t usual_lanes = 32;
    const auto size_of = [](const Family& family) { return static_cast<double>(family.size()); };
    double sum = 0;
    for (const Split& split : splits_of(open, false)) {
        const Layout layout(open, split, usual_tile, usual_lanes, 1, {});
        const By<Parity, double> columns{size_of(split.columns[even]), size_of(split.columns[odd])};
        sum += size_of(split.rows[even]) * size_of(split.rows[odd]) * layout.cycles(columns);
        for (const Parity parity : {even, odd}) {
            sum += size_of(split.rows[parity]) * layout.listing_cycles(parity, columns);
        }
    }
    return sum;
}

}  // namespace nqueens::split
