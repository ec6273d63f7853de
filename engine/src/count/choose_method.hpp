#pragma once

// Which method is expected to be the fastest. These look at nothing but the board, so that it gets
// the same method on every machine. bench/sweep_methods.py checks them against the clock.

#include "board/open_squares.hpp"
#include "nqueens/basics.hpp"

namespace nqueens {

struct MethodCost {
    Method method;
    double cycles;  ///< Roughly, of one processor.
};

[[nodiscard]] Method choose_method(const OpenSquares& open);

/// The faster of the backtracker and the split, on a board of at most 32 rows.
[[nodiscard]] Method choose_without_sparse(const OpenSquares& open);

/// The faster of the two methods that visit every solution: the backtracker and the sparse search.
[[nodiscard]] MethodCost choose_search(const OpenSquares& open);

}  // namespace nqueens
