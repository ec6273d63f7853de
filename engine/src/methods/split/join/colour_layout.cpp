#include "methods/split/join/colour_layout.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "plan/signature.hpp"

namespace nqueens::split {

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

Diagonals busiest_diagonal(const ColourLayout& c, Diagonals taken) {
    std::array<std::array<int, 64>, 2> squares{};
    for (const int side : {0, 1}) {
        const SubBoard& board = side == 0 ? c.table_board : c.probe_board;
        for (int row = 0; 2 * row < board.board_size(); ++row) {
            for (Lines open = board.open_in(row); open != 0; open &= open - 1) {
                ++squares[side][board.rising_of(row, std::countr_zero(open))];
                ++squares[side][32 + board.falling_of(row, std::countr_zero(open))];
            }
        }
    }
    std::pair<int, Diagonals> best;
    for (int i = 0; i < 64; ++i) {
        if ((taken >> i & 1) == 0)
            best = std::max(best, {squares[0][i] * squares[1][i], Diagonals{1} << i});
    }
    return best.second;
}

/// As if queens took their diagonals at random from the central seven tenths.
double peaceful_share(const ColourLayout& c) {
    const double diagonals = 0.72 * c.table_board.board_size();
    double share = 1;
    for (int i = 0; i < c.probe_queens; ++i) {
        share *= std::max(diagonals - c.table_queens - i, 0.0) / (diagonals - i);
    }
    return share * share;
}

bool suits_lanes(const ColourLayout& c, std::size_t lanes) noexcept {
    // Fitted to N = 16 to 23. Short lists do not pay for being sorted.
    const bool is_wide = lanes > 32;
    return c.table_depth * c.probe_depth < (is_wide ? 2000 : 650) ||
           100 * (c.table_queens + c.probe_queens) <
               (is_wide ? 59 : 57) * c.table_board.board_size();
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
