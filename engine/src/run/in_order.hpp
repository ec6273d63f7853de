#pragma once

#include <functional>
#include <stop_token>

#include "nqueens/basics.hpp"
#include "run/ordered_output.hpp"

namespace nqueens {

using WriteBytes = std::function<void(OrderedOutput::Bytes)>;

/// Work that writes its results as it goes. It throws Stopped soon after the token is triggered.
using OrderedJob = std::function<void(const WriteBytes&, const std::stop_token&)>;

/// Gives the next job, or an empty one from the end on. Is never called by two threads at once.
using NextJob = std::function<OrderedJob(const std::stop_token&)>;

/// Runs jobs side by side, and gives `sink` their output as if they had run one after another.
[[nodiscard]] Ending run_in_order(int threads, const NextJob& next_job,
                                  const OrderedOutput::Sink& sink, const std::stop_token& stop);

}  // namespace nqueens
