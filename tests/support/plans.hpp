#pragma once

#include <vector>

#include "plan/plan.hpp"

namespace nqueens::test {

[[nodiscard]] inline std::vector<Total> unit_values(const Plan& plan) {
    std::vector<Total> values(plan.units());
    for (Unit unit = 0; unit < plan.units(); ++unit) values[unit] = unit_value(plan, unit);
    return values;
}

[[nodiscard]] inline Total plan_total(const Plan& plan) {
    Total total = 0;
    for (const Total value : unit_values(plan)) total += value;
    return total;
}

}  // namespace nqueens::test
