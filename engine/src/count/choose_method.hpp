#pragma once

#include "board/open_squares.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

/// The method that is expected to be the fastest. It looks at nothing but the board, so that every
/// shard of a count chooses the same.
[[nodiscard]] Method choose_method(const OpenSquares& open);

/// The faster of the backtracker and the split, on a board of at most 32 rows.
[[nodiscard]] Method choose_without_sparse(const OpenSquares& open);

}  // namespace nqueens
