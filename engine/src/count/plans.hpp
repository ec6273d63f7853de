#pragma once

#include <vector>

#include "plan/plan.hpp"

namespace nqueens {

/// Every plan that runs on a kind of device, each method's oldest first. The CPU has them all.
/// Ledgers name them, so none is ever taken out.
[[nodiscard]] std::vector<const Plan*> all_plans(std::string_view device = "cpu");

/// Null if the device has none of that name.
[[nodiscard]] const Plan* find_plan(std::string_view name, std::string_view device = "cpu");

/// The plan that `method` follows on this board, unless another is named.
[[nodiscard]] const Plan& fastest_plan(Method method, const OpenSquares& open);

/// A method with a frozen plan, to check `method` by.
[[nodiscard]] Method other_method(Method method);

}  // namespace nqueens
