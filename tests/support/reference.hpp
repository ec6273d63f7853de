#pragma once

// What the engine is compared with: published figures, and a search too simple to be wrong.

#include <cstdint>
#include <random>
#include <vector>

#include "nqueens/board.hpp"

namespace nqueens::test {

/// OEIS A000170, for N up to 22.
[[nodiscard]] std::uint64_t published_total(int n);

/// OEIS A002562, for N up to 22.
[[nodiscard]] std::uint64_t published_unique(int n);

/// Every solution as its queens' columns, in lexicographic order, by comparing queens in pairs.
[[nodiscard]] std::vector<std::vector<int>> naive_solutions(const Board& board);

/// A board with `queens` random queens, which may attack each other, and each other square
/// blocked with probability `blocked`.
[[nodiscard]] Board random_board(std::mt19937_64& random, int n, int queens, double blocked);

}  // namespace nqueens::test
