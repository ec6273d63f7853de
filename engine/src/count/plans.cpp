#include "count/plans.hpp"

#include <algorithm>
#include <array>

#include "methods/backtrack/backtrack_executor.hpp"
#include "methods/sparse/sparse_executor.hpp"
#include "methods/split/split_executor.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

std::span<const Plan* const> all_plans() {
    static constexpr std::array plans{&backtrack::backtrack_1, &split::split_1, &sparse_1};
    return plans;
}

const Plan* find_plan(std::string_view name) {
    const auto found = std::ranges::find(all_plans(), name, &Plan::name);
    return found == all_plans().end() ? nullptr : *found;
}

const Plan& first_plan(Method method) {
    return **std::ranges::find(all_plans(), method, &Plan::method);
}

const Plan& fastest_plan(Method method, const OpenSquares& open) {
    const Plan* fastest = &first_plan(method);
    for (const Plan* plan : all_plans()) {
        if (plan->method == method && plan != fastest && plan->is_faster_on(open)) fastest = plan;
    }
    return *fastest;
}

std::vector<std::string> available_plans() {
    std::vector<std::string> names;
    for (const Plan* plan : all_plans()) names.emplace_back(plan->name);
    return names;
}

}  // namespace nqueens
