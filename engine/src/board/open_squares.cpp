#include "board/open_squares.hpp"

#include <algorithm>
#include <cstdlib>

namespace nqueens {

OpenSquares open_squares(const Board& board) {
    const int n = board.size();
    OpenSquares open(n, low_bits(n));
    for (int row = 0; row < n; ++row) {
        for (int column = 0; column < n; ++column) {
            const std::uint64_t bit = std::uint64_t{1} << column;
            if (board.is_blocked({row, column})) open[row] &= ~bit;
            if (!board.has_queen({row, column})) continue;
            for (int other = 0; other < n; ++other) {
                open[other] &= other == row ? bit : ~attacked_by(bit, std::abs(other - row));
            }
        }
    }
    return open;
}

bool is_all_open(const OpenSquares& open) noexcept {
    const std::uint64_t all = low_bits(static_cast<int>(open.size()));
    return std::ranges::all_of(open, [all](std::uint64_t row) { return row == all; });
}

}  // namespace nqueens
