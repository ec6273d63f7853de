#include "run/progress_meter.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace nqueens {

double total_weight(const Executor& plan, Unit first, Unit step) {
    if (first >= plan.units()) return 0;
    const Unit count = (plan.units() - first - 1) / step + 1;
    const Unit samples = std::min(count, most_weighed_units);
    double sum = 0;
    for (Unit i = 0; i < samples; ++i) sum += plan.weight(first + i * count / samples * step);
    return sum * static_cast<double>(count) / static_cast<double>(samples);
}

ProgressMeter::ProgressMeter(std::function<void(const Progress&)> report, double total,
                             double done_before)
    : report_(std::move(report)), total_(total), done_before_(done_before) {}

void ProgressMeter::advance(double weight) {
    constexpr double report_interval_seconds = 0.1;
    if (!report_) return;
    const std::scoped_lock lock(mutex_);
    done_ += weight;
    const double elapsed = clock_.seconds();
    if (first_weight_ == 0) std::tie(first_seconds_, first_weight_) = std::pair(elapsed, weight);
    if (elapsed < next_report_seconds_) return;
    next_report_seconds_ = elapsed + report_interval_seconds;

    const double left = std::max(total_ - done_before_ - done_, 0.0);
    // Summing what is done keeps a tiny share from vanishing in the subtraction.
    Progress progress{std::min((done_before_ + done_) / total_, 1.0), elapsed, std::nullopt};
    const double paced = elapsed - first_seconds_;
    if (paced >= std::max(first_seconds_, report_interval_seconds) && done_ > first_weight_) {
        progress.seconds_left = paced * left / (done_ - first_weight_);
    }
    report_(progress);
}

}  // namespace nqueens
