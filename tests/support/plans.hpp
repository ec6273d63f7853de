#pragma once

#include <vector>

#include "plan/executor.hpp"

namespace nqueens::test {

[[nodiscard]] inline std::vector<Total> unit_values(const Executor& plan) {
    std::vector<Total> values(plan.units());
    for (Unit unit = 0; unit < plan.units(); ++unit) values[unit] = unit_value(plan, unit);
    return values;
}

[[nodiscard]] inline Total plan_total(const Executor& plan) {
    Total total = 0;
    for (const Total value : unit_values(plan)) total += value;
    return total;
}

}  // namespace nqueens::test
