#pragma once

#include <fmt/format.h>

#include <string_view>

#include "nqueens/basics.hpp"
#include "nqueens/board.hpp"
#include "nqueens/error.hpp"

namespace nqueens {

/// Throws Error if the board's rows do not fit the searches' masks.
inline void require_search_size(const Board& board, std::string_view task) {
    if (board.size() <= max_search_size) return;
    throw Error(ErrorCode::bad_input, fmt::format("cannot {} of {} rows; the limit is {}", task,
                                                  board.size(), max_search_size));
}

}  // namespace nqueens
