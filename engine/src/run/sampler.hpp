#pragma once

#include "plan/executor.hpp"

namespace nqueens {

struct Sampled {
    double cpu_seconds = 0;
    /// Two standard errors, as a share of `cpu_seconds`.
    double uncertainty = 0;
};

/// The processor time that the whole plan is expected to take, from timing a sample of its parts on
/// the calling thread: for `budget_seconds`, or up to three times that while it is still unsure.
/// Throws Stopped.
[[nodiscard]] Sampled sample_cpu_seconds(const Executor& plan, double budget_seconds,
                                         const std::stop_token& stop);

}  // namespace nqueens
