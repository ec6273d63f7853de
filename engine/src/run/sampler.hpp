#pragma once

#include "plan/executor.hpp"

namespace nqueens {

/// The processor time that the whole plan is expected to take, from timing a sample of its parts on
/// the calling thread for about `budget_seconds`. Throws Stopped.
[[nodiscard]] double sample_cpu_seconds(const Executor& plan, double budget_seconds,
                                        const std::stop_token& stop);

}  // namespace nqueens
