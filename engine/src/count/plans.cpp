#include "count/plans.hpp"

#include <algorithm>

#include "methods/backtrack/backtrack_executor.hpp"
#include "methods/sparse/sparse_executor.hpp"
#include "methods/split/plans.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

std::vector<const Plan*> all_plans(std::string_view device) {
    std::vector plans{&backtrack::backtrack_1, &split::split_1, &split::split_2, &sparse_1,
                      &split::split_2_on_devices};
    std::erase_if(plans, [&](const Plan* plan) { return plan->device != device; });
    return plans;
}

const Plan* find_plan(std::string_view name, std::string_view device) {
    const std::vector plans = all_plans(device);
    const auto found = std::ranges::find(plans, name, &Plan::name);
    return found == plans.end() ? nullptr : *found;
}

const Plan& fastest_plan(Method method, const OpenSquares& open) {
    if (method != Method::split)
        return method == Method::sparse ? sparse_1 : backtrack::backtrack_1;
    // split-2 is 1.05 times as fast at N = 17 and 1.4 times at 18, and needs twice the memory.
    return is_all_open(open) && open.size() >= 18 ? split::split_2 : split::split_1;
}

Method other_method(Method method) {
    return method == Method::backtrack ? Method::split : Method::backtrack;
}

std::string_view to_string(Method method) noexcept {
    switch (method) {
        case Method::automatic: break;
        case Method::backtrack: return "backtrack";
        case Method::split: return "split";
        case Method::sparse: return "sparse";
    }
    return "auto";
}

std::vector<std::string> available_plans() {
    std::vector<std::string> names;
    for (const Plan* plan : all_plans()) names.emplace_back(plan->name);
    return names;
}

}  // namespace nqueens
