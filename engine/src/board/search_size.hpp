#pragma once

#include <string_view>

#include "base/refuse.hpp"
#include "nqueens/basics.hpp"
#include "nqueens/board.hpp"

namespace nqueens {

/// Throws Error if the board's rows do not fit the searches' masks.
inline void require_search_size(const Board& board, std::string_view task) {
    if (board.size() <= max_search_size) return;
    refuse("cannot {} of {} rows; the limit is {}", task, board.size(), max_search_size);
}

}  // namespace nqueens
