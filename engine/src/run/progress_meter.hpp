#pragma once

#include <functional>
#include <mutex>

#include "base/clock.hpp"
#include "nqueens/basics.hpp"
#include "plan/executor.hpp"

namespace nqueens {

/// The weight of the units `first`, `first + step` and so on: exact for tens of thousands of them,
/// and from an even sample for more.
[[nodiscard]] double total_weight(const Executor& plan, Unit first = 0, Unit step = 1);

/// Turns finished weight into progress reports, at most ten a second. Safe for many threads.
class ProgressMeter {
  public:
    /// `done_before` is the part of `total` that earlier runs did.
    ProgressMeter(std::function<void(const Progress&)> report, double total,
                  double done_before = 0);

    void advance(double weight);

  private:
    std::function<void(const Progress&)> report_;
    std::mutex mutex_;
    double total_;
    double done_before_;
    double done_ = 0;
    /// The pace is taken from the first finished part on, as shared tables are built before it.
    double first_seconds_ = 0;
    double first_weight_ = 0;
    double next_report_seconds_ = 0;
    Stopwatch clock_;
};

}  // namespace nqueens
