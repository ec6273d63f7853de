#pragma once

#include <optional>
#include <stop_token>

#include "nqueens/board.hpp"

namespace nqueens {

/// A solution of the empty board without any search. Only 2 and 3 have none. Throws Stopped.
[[nodiscard]] std::optional<Columns> construct_solution(int size, const std::stop_token& stop);

}  // namespace nqueens
