#pragma once

#include <span>

#include "nqueens/board.hpp"
#include "plan/plan.hpp"

namespace nqueens {

/// Every plan, each method's oldest first. Ledgers name them, so none is ever taken out.
[[nodiscard]] std::span<const Plan* const> all_plans();

/// Null if there is none of that name.
[[nodiscard]] const Plan* find_plan(std::string_view name);

/// The plan that `method` follows on this board, unless another is named.
[[nodiscard]] const Plan& fastest_plan(Method method, const OpenSquares& open);

/// A method with a frozen plan, to check `method` by.
[[nodiscard]] Method other_method(Method method);

/// The most rows that `method` counts, on a board with or without givens as `board` is.
[[nodiscard]] int largest_size(Method method, const Board& board);

}  // namespace nqueens
