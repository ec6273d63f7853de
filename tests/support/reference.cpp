#include "support/reference.hpp"

#include <array>
#include <cstdlib>

namespace nqueens::test {
namespace {

bool may_stand(const Board& board, const std::vector<int>& above, int column) {
    const int row = static_cast<int>(above.size());
    for (int r = 0; r < row; ++r) {
        if (above[r] == column || std::abs(above[r] - column) == row - r) return false;
    }
    for (int c = 0; c < board.size(); ++c) {
        if (c != column && board.has_queen({row, c})) return false;
    }
    return !board.is_blocked({row, column});
}

void extend(const Board& board, std::vector<int>& above, std::vector<std::vector<int>>& found) {
    if (static_cast<int>(above.size()) == board.size()) return found.push_back(above);
    for (int column = 0; column < board.size(); ++column) {
        if (!may_stand(board, above, column)) continue;
        above.push_back(column);
        extend(board, above, found);
        above.pop_back();
    }
}

}  // namespace

std::uint64_t published_total(int n) {
    constexpr std::array<std::uint64_t, 23> totals{1,
                                                   1,
                                                   0,
                                                   0,
                                                   2,
                                                   10,
                                                   4,
                                                   40,
                                                   92,
                                                   352,
                                                   724,
                                                   2680,
                                                   14200,
                                                   73712,
                                                   365596,
                                                   2279184,
                                                   14772512,
                                                   95815104,
                                                   666090624,
                                                   4968057848,
                                                   39029188884,
                                                   314666222712,
                                                   2691008701644};
    return totals.at(n);
}

std::uint64_t published_unique(int n) {
    constexpr std::array<std::uint64_t, 23> classes{
        1,       1,        0,        0,         1,          2,           1,           6,
        12,      46,       92,       341,       1787,       9233,        45752,       285053,
        1846955, 11977939, 83263591, 621012754, 4878666808, 39333324973, 336376244042};
    return classes.at(n);
}

std::vector<std::vector<int>> naive_solutions(const Board& board) {
    std::vector<std::vector<int>> found;
    std::vector<int> above;
    extend(board, above, found);
    return found;
}

Board random_board(std::mt19937_64& random, int n, int queens, double blocked) {
    Board board(n);
    for (int i = 0; i < queens && n > 0; ++i) {
        board.place({static_cast<int>(random() % n), static_cast<int>(random() % n)});
    }
    std::bernoulli_distribution is_blocked(blocked);
    for (int row = 0; row < n; ++row) {
        for (int column = 0; column < n; ++column) {
            if (is_blocked(random) && !board.has_queen({row, column})) board.block({row, column});
        }
    }
    return board;
}

}  // namespace nqueens::test
