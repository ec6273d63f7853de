#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "nqueens/solutions.hpp"
#include "support/reference.hpp"

namespace nqueens::test {

inline std::vector<Columns> listed(const Board& board, const ListOptions& options = {},
                                   std::size_t limit = SIZE_MAX) {
    std::vector<Columns> found;
    const auto keep = [&](std::span<const int> columns) {
        found.emplace_back(columns.begin(), columns.end());
        return found.size() < limit;
    };
    const ListResult result = list(board, keep, options);
    EXPECT_EQ(result.solutions, found.size());
    EXPECT_EQ(result.ending, found.size() == limit ? Ending::declined : Ending::exhausted);
    return found;
}

inline bool completes(Board board, const Columns& columns) {
    for (int row = 0; row < std::ssize(columns); ++row) board.place({row, columns[row]});
    return std::ssize(columns) == board.size() && check(board).verdict == Verdict::solution;
}

/// A solution with all but `freed` of its queens given, so that a large board has few completions.
inline Board nearly_solved(std::mt19937_64& random, int n, int freed) {
    Board board = Board::from_columns(solve(random_board(random, n, 1, 0.3)).columns);
    std::vector<Square> queens = board.queens();
    std::ranges::shuffle(queens, random);
    for (int i = 0; i < freed; ++i) board.remove(queens.at(i));
    return board;
}

/// Those of `solutions` that `turn` leaves unchanged.
inline std::vector<Columns> unchanged_by(Symmetry turn, std::vector<Columns> solutions) {
    std::erase_if(solutions, [turn](const Columns& columns) {
        const Board board = Board::from_columns(columns);
        return board.image(turn) != board;
    });
    return solutions;
}

/// Those of `solutions` that are the least of their class.
inline std::vector<Columns> least_of_classes(std::vector<Columns> solutions) {
    std::erase_if(solutions, [](const Columns& columns) {
        const Board board = Board::from_columns(columns);
        return board.canonical() != board;
    });
    return solutions;
}

}  // namespace nqueens::test
