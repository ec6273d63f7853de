#include "methods/split/frozen/cost.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "methods/split/frozen/splits.hpp"
#include "plan/signature.hpp"

namespace nqueens::split {
namespace {

/// One colour of a split. The constants are cycles of a Zen 3 core with AVX2, fitted to N = 16
/// to 26.
struct ColourCost {
    /// By the parity of the rows: the table is on the even ones, and the probes on the odd.
    By<Parity, int> queens;
    By<Parity, double> depth, sets, typical_sets;
    int width;
    double peaceful, busy;
    bool by_lanes = false;
    int key_size = 0;

    ColourCost(const OpenSquares& open, const Split& split, Colour colour) {
        const int n = static_cast<int>(open.size());
        const auto anchor = static_cast<int>(0.84 * static_cast<double>(split.rows[even].size()));
        for (const Parity rows : {even, odd}) {
            const Parity columns = rows == even ? table_columns(colour) : probe_columns(colour);
            const SubBoard board(open, rows, columns);
            std::vector<Lines> own;
            for (const RankedSet& set : split.rows[rows]) own.push_back(board.rows_of(set.dark));
            queens[rows] = std::popcount(own.front());
            sets[rows] = static_cast<double>(split.columns[columns].size());
            typical_sets[rows] = split.columns_with(anchor, columns);
            depth[rows] = mean_placements(board, own) / sets[rows];
            if (rows == even) width = board.width();
        }
        peaceful = peaceful_share(n, queens[even], queens[odd]);
        busy = 1.5 * queens[even] / n;
    }

    [[nodiscard]] double lane_cycles(By<Parity, double> some, int key, int other_key) const {
        const double pieces = 1 << key;
        const double vectors =
            (some[even] / 32 + 0.25) * (depth[even] * std::pow(0.85, key) / 8 + 0.6);
        return vectors * (some[odd] * (2.6 * depth[odd] + 5 * pieces) + 300 * pieces) +
               1.5 * (pieces - 1) * (1 << other_key) * some[even] * some[odd];
    }

    [[nodiscard]] double keyed_cycles(By<Parity, double> some, int tile) const {
        const double probes = some[odd] * depth[odd], pairs = probes * some[even] * depth[even];
        const double key_bits = std::log2(1 + std::min(tile * probes, 1e6) / 150);
        const double scanned = pairs * std::pow(std::max(1 - 1.2 * busy * busy, 0.3), key_bits);
        return 23 * probes + scanned / 256 * 12 + 12 * pairs * peaceful;
    }

    void choose_join(int tile, int other_key) {
        const auto cycles = [&](int key) { return lane_cycles(typical_sets, key, other_key); };
        while (key_size < 3 && cycles(key_size + 1) < cycles(key_size)) ++key_size;
        by_lanes = queens[odd] > 0 && queens[odd] <= 6 &&
                   cycles(key_size) < keyed_cycles(typical_sets, tile);
        if (!by_lanes) key_size = 0;
    }

    [[nodiscard]] double listing_cycles(Parity rows) const {
        const double halvings = std::ldexp(0.8, queens[rows]) / std::sqrt(queens[rows] + 1);
        return std::ldexp(4, width) + sets[rows] * (100 + 40 * halvings + 200 * depth[rows]);
    }
};

}  // namespace

/// Knuth's estimate: the product of the choices along a random descent, averaged over descents.
double mean_placements(const SubBoard& board, std::span<const Lines> row_sets) {
    constexpr int descents = 128;
    double sum = 0;
    std::uint64_t draws = 0;
    for (std::size_t descent = 0; descent < descents; ++descent) {
        double product = 1;
        Diagonals used = 0;
        Lines taken = 0;
        for (Lines left = row_sets[descent * row_sets.size() / descents]; left != 0 && product > 0;
             left &= left - 1) {
            const int row = std::countr_zero(left);
            std::array<int, 16> choices{};
            int count = 0;
            for (Lines open = board.open_in(row) & ~taken; open != 0; open &= open - 1) {
                choices[count] = std::countr_zero(open);
                count += (board.diagonals_of(row, choices[count]) & used) == 0 ? 1 : 0;
            }
            product *= count;
            const int column = choices[scramble(++draws) % std::max(count, 1)];
            used |= board.diagonals_of(row, column);
            taken |= Lines{1} << column;
        }
        sum += product;
    }
    return sum / descents;
}

/// As if queens took their diagonals at random from the central seven tenths.
double peaceful_share(int board_size, int table_queens, int probe_queens) {
    const double diagonals = 0.72 * board_size;
    double share = 1;
    for (int i = 0; i < probe_queens; ++i) {
        share *= std::max(diagonals - table_queens - i, 0.0) / (diagonals - i);
    }
    return share * share;
}

double expected_cycles(const OpenSquares& open) {
    double sum = 0;
    for (const Split& split : splits_of(open, false)) {
        By<Colour, ColourCost> costs{ColourCost(open, split, dark), ColourCost(open, split, light)};
        const By<Parity, double> rows{static_cast<double>(split.rows[even].size()),
                                      static_cast<double>(split.rows[odd].size())};
        const int tile = static_cast<int>(std::min(rows[odd], 16.0));
        const auto queens = [&](Colour c) { return costs[c].queens[even] + costs[c].queens[odd]; };
        const Colour heavy = queens(dark) >= queens(light) ? dark : light;
        for (const Colour colour : {heavy, other(heavy)})
            costs[colour].choose_join(tile, costs[other(colour)].key_size);
        double row_set = 1000 + 0.6 * costs[dark].sets[even] * costs[dark].sets[odd];
        for (const Colour colour : {dark, light}) {
            const ColourCost& c = costs[colour];
            row_set += c.by_lanes ? c.lane_cycles(c.sets, c.key_size, costs[other(colour)].key_size)
                                  : c.keyed_cycles(c.sets, tile);
        }
        sum += rows[even] * rows[odd] * row_set;
        for (const Parity parity : {even, odd}) {
            sum += rows[parity] *
                   (costs[dark].listing_cycles(parity) + costs[light].listing_cycles(parity));
        }
    }
    return sum;
}

}  // namespace nqueens::split
