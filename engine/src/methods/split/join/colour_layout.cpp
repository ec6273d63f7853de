#include "methods/split/join/colour_layout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "methods/split/frozen/cost.hpp"
#include "methods/split/join/lane_join.hpp"

namespace nqueens::split {

// The figures here are fitted to N = 17 to 28, on a Zen 4 core.

void ColourLayout::choose_join(std::size_t lanes, Tuning::Join wanted) {
    const int n = table_board.board_size(), queens = table_queens + probe_queens;
    const double pairs = table_depth * probe_depth, share = 1.0 * queens / std::max(n, 1);
    // The keyed join wins where the queens fill most diagonals, unless the lists are too short to
    // pay for being sorted. Wide vectors do more for the lane join.
    const bool is_wide = lanes > 32;
    const double most_share = queens > 14 ? 0.56 : is_wide ? 0.63 : 0.6;
    const bool suits_lanes = share < most_share || pairs < (is_wide ? 3000 : 1000);
    by_lanes = lanes > 0 && probe_queens > 0 && probe_queens <= LaneProbes::most_queens &&
               (wanted == Tuning::Join::best ? suits_lanes : wanted == Tuning::Join::lanes);
    if (!by_lanes) {
        cycles = 10 + 22 * pairs * peaceful_share(n, table_queens, probe_queens) +
                 0.026 * std::pow(pairs, 0.75);
        return;
    }
    // Keys spare a probe more of a list's lanes, the more there are and the fuller the diagonals.
    const double lanes_a_list = table_depth / 7 + 0.6;
    const double met = std::pow(lanes_a_list, std::max(1.3 - 1.3 * share, 0.0));
    const int loads = (probe_queens + 1) / 2;
    cycles = 0.5 * lanes_a_list + met * probe_depth * (2 + 1.2 * loads) / (is_wide ? 64 : 47);
}

double ColourLayout::table_list_bytes() const noexcept {
    return by_lanes ? (table_depth / 6.5 + 0.5) * (2 * table_board.board_size() + 2)
                    : 12 * table_depth;
}

double ColourLayout::probe_list_bytes() const noexcept {
    return by_lanes ? 12 + 8 * probe_depth : probe_depth * (4 + 1.4 * probe_queens);
}

int moment_of(Lines set, Parity parity, int board_size) noexcept {
    int moment = 0;
    for (; set != 0; set &= set - 1) {
        const int distance =
            2 * (2 * std::countr_zero(set) + first_line(parity)) - (board_size - 1);
        moment += distance * distance;
    }
    return moment;
}

}  // namespace nqueens::split
