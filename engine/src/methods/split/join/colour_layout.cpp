#include "methods/split/join/colour_layout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "methods/split/join/lane_join.hpp"
#include "plan/frozen/unit.hpp"

namespace nqueens::split {
namespace {

/// About how many placements one of these row sets has, by Knuth's estimate: the product of the
/// choices along a random descent, averaged over descents.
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

/// The share of pairs that is peaceful if queens take any of the central seven tenths of diagonals.
double peaceful_share(int board_size, int table_queens, int probe_queens) {
    const double diagonals = 0.72 * board_size;
    double share = 1;
    for (int i = 0; i < probe_queens; ++i) {
        share *= std::max(diagonals - table_queens - i, 0.0) / (diagonals - i);
    }
    return share * share;
}

}  // namespace

Source::Source(const SubBoard& sub_board, std::span<const Lines> row_sets, double column_sets)
    : board(sub_board),
      queens(std::popcount(row_sets.front())),
      depth(mean_placements(board, row_sets) / column_sets) {}

double Source::listing_cycles(double column_sets) const noexcept {
    const double halvings = std::ldexp(0.8, queens) / std::sqrt(queens + 1);
    return std::ldexp(4, board.width()) + column_sets * (100 + 40 * halvings + 200 * depth);
}

// The figures here are fitted to N = 17 to 28, on a Zen 4 core.
ColourLayout::ColourLayout(const Source& of_table, const Source& of_probes, std::size_t lanes,
                           Tuning::Join wanted)
    : table(of_table), probes(of_probes) {
    const int n = table.board.board_size();
    const double pairs = table.depth * probes.depth, share = 1.0 * queens() / std::max(n, 1);
    // The keyed join wins where the queens fill most diagonals, unless the lists are too short to
    // pay for being sorted. Wide vectors do more for the lane join, but with 14 queens it
    // is still 0.6 times as fast at N = 20, and 0.8 times at N = 22.
    const bool is_wide = lanes > 32;
    const double most_share = queens() > 14 ? 0.56 : is_wide ? 0.63 : 0.6;
    const bool suits_lanes = share < most_share || pairs < (is_wide ? 3000 : 1000);
    by_lanes = lanes > 0 && probes.queens > 0 && probes.queens <= LaneProbes::most_queens &&
               (wanted == Tuning::Join::best ? suits_lanes : wanted == Tuning::Join::lanes);
    if (!by_lanes) {
        cycles = 10 + 22 * pairs * peaceful_share(n, table.queens, probes.queens) +
                 0.026 * std::pow(pairs, 0.75);
        return;
    }
    // Keys spare a probe more of a list's lanes, the more there are and the fuller the diagonals.
    const double lanes_a_list = table.depth / 7 + 0.6;
    const double met = std::pow(lanes_a_list, std::max(1.3 - 1.3 * share, 0.0));
    const int loads = (probes.queens + 1) / 2;
    cycles = 0.5 * lanes_a_list + met * probes.depth * (2 + 1.2 * loads) / (is_wide ? 64 : 47);
}

double ColourLayout::table_list_bytes() const noexcept {
    return by_lanes ? (table.depth / 6.5 + 0.5) * (2 * table.board.board_size() + 2)
                    : 12 * table.depth;
}

double ColourLayout::probe_list_bytes() const noexcept {
    return by_lanes ? 12 + 8 * probes.depth : probes.depth * (4 + 1.4 * probes.queens);
}

}  // namespace nqueens::split
