#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <stop_token>

#include "board/open_squares.hpp"

namespace nqueens {

/// Takes a solution as one byte a row: the column of its queen.
using OnPackedSolution = std::function<void(std::span<const std::uint8_t>)>;

/// Visits the solutions in lexicographic order. The first `filled` rows, which must not be all,
/// have one open square each, and the squares that those attack are closed. Throws Stopped.
void search_in_order(const OpenSquares& open, int filled, const OnPackedSolution& visit,
                     const std::stop_token& stop);

}  // namespace nqueens
