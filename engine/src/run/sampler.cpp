#include "run/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "base/clock.hpp"

namespace nqueens {
namespace {

constexpr int least_samples = 8;
/// A small count is not worth sampling for more than this share of its own time.
constexpr double most_share = 0.5;

double time_part(const Executor& plan, Unit unit, std::uint64_t part, std::uint64_t draw,
                 const std::stop_token& stop) {
    const double start = thread_cpu_seconds();
    const double share = plan.load_tables(unit, part, stop);
    const double loaded = thread_cpu_seconds();
    const double scale = plan.try_part(unit, part, draw, stop);
    return (loaded - start) * share + (thread_cpu_seconds() - loaded) * scale;
}

}  // namespace

double sample_cpu_seconds(const Executor& plan, double budget_seconds,
                          const std::stop_token& stop) {
    const Unit candidates = std::min(plan.units(), most_weighed_units);
    if (candidates == 0) return 0;
    const auto candidate = [&](Unit i) { return i * plan.units() / candidates; };
    std::vector<double> weight_up_to(candidates);
    double weight = 0;
    for (Unit i = 0; i < candidates; ++i) weight_up_to[i] = weight += plan.weight(candidate(i));
    const double whole_weight =
        weight * static_cast<double>(plan.units()) / static_cast<double>(candidates);

    // Units are drawn in proportion to their weight. Steps of the golden ratio cover the plan
    // evenly however early the time runs out.
    std::mt19937_64 random;
    const double start = thread_cpu_seconds();
    double sum = 0;
    for (int samples = 1;; ++samples) {
        const double point = std::fmod(samples * std::numbers::phi, 1.0) * weight;
        const Unit unit =
            candidate(std::ranges::lower_bound(weight_up_to, point) - weight_up_to.begin());
        const std::uint64_t parts = plan.parts(unit);
        const std::uint64_t part = random() % parts;
        sum += time_part(plan, unit, part, random(), stop) * static_cast<double>(parts) /
               plan.weight(unit);
        const double expected = whole_weight * sum / samples;
        const double spent = thread_cpu_seconds() - start;
        if (samples >= least_samples && spent >= std::min(budget_seconds, most_share * expected)) {
            return expected;
        }
    }
}

}  // namespace nqueens
