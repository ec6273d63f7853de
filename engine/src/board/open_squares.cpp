#include "board/open_squares.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/refuse.hpp"
#include "nqueens/basics.hpp"

namespace nqueens {

void require_search_size(const Board& board, std::string_view task) {
    if (board.size() <= max_search_size) return;
    refuse("cannot {} of {} rows; the limit is {}", task, board.size(), max_search_size);
}

OpenSquares open_squares(const Board& board) {
    const int n = board.size();
    OpenSquares open(n, low_bits(n));
    for (const auto [row, column] : board.blocks()) open[row] &= ~(std::uint64_t{1} << column);
    for (const auto [row, column] : board.queens()) {
        const std::uint64_t queen = std::uint64_t{1} << column;
        for (int other = 0; other < n; ++other) {
            open[other] &= other == row ? queen : ~attacked_by(queen, std::abs(other - row));
        }
    }
    return open;
}

bool is_all_open(const OpenSquares& open) noexcept {
    return std::ranges::count(open, low_bits(static_cast<int>(open.size()))) == std::ssize(open);
}

std::vector<Symmetry> symmetries_of(const OpenSquares& open) {
    const int n = static_cast<int>(open.size());
    std::vector group(all_symmetries.begin(), all_symmetries.end());
    const auto is_open = [&](Square s) { return (open[s.row] >> s.column & 1) != 0; };
    for (int i = 0; i < n * n; ++i) {
        const Square square{i / n, i % n};
        std::erase_if(group,
                      [&](Symmetry s) { return is_open(image(square, s, n)) != is_open(square); });
    }
    return group;
}

}  // namespace nqueens
