#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <random>
#include <utility>
#include <vector>

#include "run/runner.hpp"

namespace nqueens {
namespace {

constexpr std::size_t least_samples = 8;
/// The sample goes on for three times its budget while it is less sure than the first of these, and
/// for fifteen times while less sure than the second.
constexpr double sure_enough = 0.08, barely_sure = 0.2;
/// A small count is not worth sampling for more than this share of its own time.
constexpr double most_share = 0.5;

/// The mean of estimates, in order of their places in the plan. Those are evenly spread, and
/// neighbours are alike, so the error follows from the differences between neighbours.
Sampled mean_of(const std::multimap<double, double>& estimates) {
    double sum = 0, squares = 0, previous = estimates.begin()->second;
    for (const auto& [place, seconds] : estimates) {
        sum += seconds;
        squares += std::pow(seconds - std::exchange(previous, seconds), 2);
    }
    const auto count = static_cast<double>(estimates.size());
    const double error = std::sqrt(squares / 2 / (count - 1) / count);
    return {sum / count, sum > 0 ? 2 * error * count / sum : 0};
}

}  // namespace

Sampled sample_cpu_seconds(const Executor& plan, double budget_seconds,
                           const std::stop_token& stop) {
    const Unit candidates = std::min(plan.units(), most_weighed_units);
    if (candidates == 0) return {};
    const auto candidate = [&](Unit i) { return i * plan.units() / candidates; };
    std::vector<double> weight_up_to(candidates);
    double weight = 0;
    for (Unit i = 0; i < candidates; ++i) weight_up_to[i] = weight += plan.weight(candidate(i));
    const double whole_weight =
        weight * static_cast<double>(plan.units()) / static_cast<double>(candidates);

    // Units are drawn in proportion to their weight. Steps of the golden ratio cover the plan
    // evenly however early the time runs out.
    std::mt19937_64 random;
    const double start = plan.clock();
    std::multimap<double, double> estimates;
    double sum = 0;
    for (std::size_t samples = 1;; ++samples) {
        const double point =
            std::fmod(static_cast<double>(samples) * std::numbers::phi, 1.0) * weight;
        const Unit unit =
            candidate(std::ranges::lower_bound(weight_up_to, point) - weight_up_to.begin());
        const std::uint64_t parts = plan.parts(unit);
        const std::uint64_t part = random() % parts;
        const double seconds =
            plan.time_part(unit, part, random(), stop) * static_cast<double>(parts);
        sum += estimates.emplace(point, seconds / plan.weight(unit) * whole_weight)->second;
        if (samples < least_samples) continue;
        const double spent = plan.clock() - start;
        const double most = most_share * sum / static_cast<double>(samples);
        if (spent < std::min(budget_seconds, most)) continue;
        const Sampled found = mean_of(estimates);
        const int budgets = found.uncertainty > barely_sure ? 15 : 3;
        if (spent >= std::min(budgets * budget_seconds, most) || found.uncertainty <= sure_enough)
            return found;
    }
}

}  // namespace nqueens
