#pragma once

#include <memory>

#include "board/open_squares.hpp"
#include "plan/plan.hpp"

namespace nqueens {

/// Counts by the fewest-choices search. Its units follow that search's tuning, so they are not
/// for ledgers.
[[nodiscard]] std::unique_ptr<Plan> make_sparse_plan(const OpenSquares& open);

}  // namespace nqueens
