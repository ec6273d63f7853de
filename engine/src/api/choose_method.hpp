#pragma once

#include "board/open_squares.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

/// The fastest method for a board. It uses integers and fixed seeds, so every machine agrees.
[[nodiscard]] Method choose_method(const OpenSquares& open);

}  // namespace nqueens
