#pragma once

#include <stop_token>

#include "nqueens/count.hpp"

namespace nqueens {

/// Throws Error unless the board is empty: only then do all eight symmetries keep its solutions.
void require_empty_for_unique(const Board& board);

/// Sorts the `total` solutions of the empty board of `size` rows into classes: all of them, or
/// those that `fixed_by` leaves unchanged. Throws Stopped, and Error if the total cannot be divided
/// so.
[[nodiscard]] Classes count_classes(int size, Total total, int threads, const std::stop_token& stop,
                                    Symmetry fixed_by = Symmetry::identity);

}  // namespace nqueens
