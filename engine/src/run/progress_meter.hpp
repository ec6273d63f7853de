#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "nqueens/basics.hpp"
#include "plan/executor.hpp"
#include "run/halt.hpp"
#include "run/threads.hpp"

namespace nqueens {

/// The weight of the units `first`, `first + step` and so on: exact for tens of thousands of them,
/// and from an even sample for more.
[[nodiscard]] double total_weight(const Executor& plan, Unit first = 0, Unit step = 1);

/// Roughly how long a weight of 1 takes on so many threads, by the plan's model, or 0 without one.
[[nodiscard]] double seconds_per_weight(const Executor& plan, int threads);

/// Turns finished weight into progress reports, at most ten a second, and passes warnings on.
/// Safe for many threads at once. A callback may block for ever, as a write to a full pipe does, so
/// it runs under no lock, and a thread that finds another in a callback goes back to its work.
class ProgressMeter {
  public:
    /// `done_before` is the part of `total` that earlier runs did.
    ProgressMeter(std::function<void(const Progress&)> on_progress, double total,
                  double done_before = 0, std::function<void(const std::string&)> on_warning = {});

    /// These two call nothing back, and leave that to a later report.
    void add(double weight);
    void warn(std::string message);

    /// Adds, and reports if it is time to.
    void advance(double weight);
    /// Advances to `weight` in all, unless it is past that. For one thread at a time.
    void reach(double weight) { advance(std::max(weight - finished_, 0.0)); }

    /// What a weight of 1 is expected to take. Work of hours goes by that until it has a pace.
    void expect(double seconds) { expected_seconds_ = seconds; }

    /// Reports twice a second from a thread of its own, if there is one to be had, as a part can
    /// take hours. What a callback throws there goes to `halt`. `threads` is 0 if it is not known.
    void start_heartbeat(const Executor& plan, int threads, Halt& halt,
                         bool expects_warnings = false);

    /// After the last part: ends the heartbeat, and passes on the warnings that are left.
    void finish();

  private:
    [[nodiscard]] std::optional<Progress> due_progress();
    void pass_on_warnings();

    const std::function<void(const Progress&)> on_progress_;
    const std::function<void(const std::string&)> on_warning_;
    const double total_;
    const double done_before_;
    const Stopwatch clock_;
    const Executor* plan_ = nullptr;
    std::atomic<double> finished_ = 0;
    std::atomic<double> expected_seconds_ = 0;

    std::mutex warning_;
    std::vector<std::string> warnings_;

    /// The thread that sets this calls back, and alone uses what follows.
    std::atomic_flag is_reporting_;
    double done_ = 0;
    /// The pace is taken from the first sign of progress on, as shared tables are built before it.
    double first_seconds_ = 0;
    double first_weight_ = 0;
    double next_report_seconds_ = 0;

    std::optional<Ticker> heartbeat_;
};

}  // namespace nqueens
