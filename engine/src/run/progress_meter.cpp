#include "run/progress_meter.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "nqueens/error.hpp"
#include "nqueens/machine.hpp"
#include "run/threads.hpp"

namespace nqueens {

double total_weight(const Executor& plan, Unit first, Unit step) {
    if (first >= plan.units()) return 0;
    const Unit count = (plan.units() - first - 1) / step + 1;
    const Unit samples = std::min(count, most_weighed_units);
    double sum = 0;
    for (Unit i = 0; i < samples; ++i) sum += plan.weight(first + i * count / samples * step);
    return sum * static_cast<double>(count) / static_cast<double>(samples);
}

double seconds_per_weight(const Executor& plan, int threads) {
    constexpr double cycles_per_second = 3e9;
    return plan.cycles_per_weight() / cycles_per_second / std::min(threads, usable_cores());
}

ProgressMeter::ProgressMeter(std::function<void(const Progress&)> on_progress, double total,
                             double done_before, std::function<void(const std::string&)> on_warning)
    : on_progress_(std::move(on_progress)),
      on_warning_(std::move(on_warning)),
      total_(total),
      done_before_(done_before) {}

void ProgressMeter::add(double weight) { finished_ += weight; }

void ProgressMeter::warn(std::string message) {
    const std::scoped_lock lock(warning_);
    if (on_warning_) warnings_.push_back(std::move(message));
}

void ProgressMeter::advance(double weight) {
    add(weight);
    // A callback that throws leaves this set, and so is the last.
    if (is_reporting_.test_and_set()) return;
    pass_on_warnings();
    if (const std::optional<Progress> progress = due_progress()) {
        call_back([&] { on_progress_(*progress); });
    }
    is_reporting_.clear();
}

std::optional<Progress> ProgressMeter::due_progress() {
    constexpr double report_interval_seconds = 0.1;
    const double elapsed = clock_.seconds();
    if (!on_progress_ || elapsed < next_report_seconds_) return std::nullopt;
    next_report_seconds_ = elapsed + report_interval_seconds;
    // A part that has just ended is for a moment neither under way nor finished.
    const double finished = finished_;
    done_ = std::max(done_, finished + (plan_ != nullptr ? plan_->weight_under_way() : 0));
    if (first_weight_ == 0) std::tie(first_seconds_, first_weight_) = std::pair(elapsed, done_);

    const double left = std::max(total_ - done_before_ - done_, 0.0);
    // Summing what is done keeps a tiny share from vanishing in the subtraction.
    Progress progress{std::min((done_before_ + done_) / total_, 1.0), elapsed, std::nullopt};
    const double paced = elapsed - first_seconds_;
    if (paced >= std::max(first_seconds_, report_interval_seconds) && done_ > first_weight_) {
        progress.seconds_left = paced * left / (done_ - first_weight_);
    } else if (constexpr double hour = 3600; left * expected_seconds_ > hour) {
        progress.seconds_left = left * expected_seconds_;
    }
    return progress;
}

void ProgressMeter::pass_on_warnings() {
    std::unique_lock lock(warning_);
    const std::vector<std::string> messages = std::exchange(warnings_, {});
    lock.unlock();
    for (const std::string& message : messages) call_back([&] { on_warning_(message); });
}

void ProgressMeter::start_heartbeat(const Executor& plan, int threads, Halt& halt,
                                    bool expects_warnings) try {
    plan_ = &plan;
    if (!on_progress_ && !expects_warnings) return;
    heartbeat_.emplace(std::chrono::milliseconds(500), [this, threads, &halt] {
        halt.guard([&] {
            // Only now, so that a short count never pays for the model.
            if (threads > 0 && expected_seconds_ == 0) expect(seconds_per_weight(*plan_, threads));
            advance(0);
        });
    });
} catch (const Error&) {
    // Reports then come only as parts end.
}

void ProgressMeter::finish() {
    heartbeat_.reset();
    pass_on_warnings();
}

}  // namespace nqueens
