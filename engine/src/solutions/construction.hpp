#pragma once

#include <optional>

#include "nqueens/board.hpp"

namespace nqueens {

/// A solution of the empty board without any search. Only 2 and 3 have none.
[[nodiscard]] std::optional<Columns> construct_solution(int size);

}  // namespace nqueens
