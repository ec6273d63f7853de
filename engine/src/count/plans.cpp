#include "count/plans.hpp"

#include <algorithm>
#include <array>

#include "methods/backtrack/backtrack_executor.hpp"
#include "methods/sparse/sparse_executor.hpp"
#include "methods/split/plans.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

std::span<const Plan* const> all_plans() {
    static constexpr std::array plans{&backtrack::backtrack_1, &split::split_1, &split::split_2,
                                      &sparse_1};
    return plans;
}

const Plan* find_plan(std::string_view name) {
    const auto found = std::ranges::find(all_plans(), name, &Plan::name);
    return found == all_plans().end() ? nullptr : *found;
}

const Plan& fastest_plan(Method method, const OpenSquares& open) {
    const Plan* fastest = nullptr;
    for (const Plan* plan : all_plans()) {
        if (plan->method == method && (!fastest || plan->is_faster_on(open))) fastest = plan;
    }
    return *fastest;
}

Method other_method(Method method) {
    const auto is_other = [&](const Plan* plan) {
        return plan->is_frozen && plan->method != method;
    };
    return (*std::ranges::find_if(all_plans(), is_other))->method;
}

int largest_size(Method method, const Board& board) {
    const bool may_be_sparse = method == Method::automatic || method == Method::sparse;
    return may_be_sparse && !board.is_empty() ? max_search_size : max_count_size;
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
