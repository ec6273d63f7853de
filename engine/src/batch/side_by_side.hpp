#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "nqueens/basics.hpp"

namespace nqueens {

/// One of many independent jobs, whose length nobody knows in advance.
class BatchJob {
  public:
    virtual ~BatchJob() = default;

    /// Does the job from its start, and says whether that settled it. With `ways` of 1 it has the
    /// machine to itself. Otherwise it has one thread, and that share of the memory.
    virtual bool attempt(int ways, const std::stop_token& stop) = 0;
    /// Hands over the outcome of the last attempt.
    virtual void report() = 0;
};

/// Gives null at the end. Is never called by two threads at once.
using NextBatchJob = std::function<std::unique_ptr<BatchJob>()>;

/// Runs up to `ways` short jobs at once and long ones alone, each for at most `seconds_each`, and
/// has them report in order, never two at once.
[[nodiscard]] Ending run_side_by_side(int ways, const NextBatchJob& next,
                                      std::optional<double> seconds_each,
                                      const std::stop_token& stop);

}  // namespace nqueens
