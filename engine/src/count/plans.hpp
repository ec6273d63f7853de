#pragma once

#include <span>

#include "plan/plan.hpp"

namespace nqueens {

/// Every plan, each method's oldest first. Ledgers name them, so none is ever taken out.
[[nodiscard]] std::span<const Plan* const> all_plans();

/// Null if there is none of that name.
[[nodiscard]] const Plan* find_plan(std::string_view name);

[[nodiscard]] const Plan& first_plan(Method method);
[[nodiscard]] const Plan& fastest_plan(Method method, const OpenSquares& open);

}  // namespace nqueens
