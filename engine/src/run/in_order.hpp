#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <span>
#include <stop_token>
#include <vector>

#include "nqueens/basics.hpp"

namespace nqueens {

/// Puts what many threads write back into the order of their jobs, in bounded memory.
///
/// There is no writer thread. Whichever thread finds the oldest job's bytes ready hands them to the
/// sink, while the others search on, and wait only when they are too far ahead.
class OrderedOutput {
  public:
    using Ticket = std::uint64_t;
    using Bytes = std::span<const std::uint8_t>;
    /// Is never called by two threads at once. Returning false closes the output.
    using Sink = std::function<bool(Bytes)>;

    /// Holds at most `max_jobs` jobs, and `max_bytes` plus a write or two for each thread.
    OrderedOutput(Sink sink, std::size_t max_jobs, std::size_t max_bytes);

    /// Waits for room, then takes the next place in the order. Gives nothing once closed.
    [[nodiscard]] std::optional<Ticket> begin_job();

    /// Adds to a job's output. The bytes of one write reach the sink in one call.
    void write(Ticket job, Bytes bytes);
    void end_job(Ticket job);

    /// Drops what is held and wakes all who wait. Call it if a job fails or the sink throws.
    void close();

  private:
    struct Job {
        std::vector<std::uint8_t> held;
        bool ended = false;
    };

    void deliver(std::unique_lock<std::mutex>& lock);

    const Sink sink_;
    const std::size_t max_jobs_;
    const std::size_t max_bytes_;

    std::mutex mutex_;
    std::condition_variable room_;
    std::deque<Job> jobs_;
    Ticket oldest_ = 0;
    std::size_t held_bytes_ = 0;
    bool delivering_ = false;
    bool closed_ = false;
};

using WriteBytes = std::function<void(OrderedOutput::Bytes)>;

/// Work that writes its results as it goes. It throws Stopped soon after the token is triggered.
using OrderedJob = std::function<void(const WriteBytes&, const std::stop_token&)>;

/// Gives the next job, or an empty one from the end on. Is never called by two threads at once.
using NextJob = std::function<OrderedJob(const std::stop_token&)>;

/// Runs jobs side by side, and gives `sink` their output as if they had run one after another.
[[nodiscard]] Ending run_in_order(int threads, const NextJob& next_job,
                                  const OrderedOutput::Sink& sink, const std::stop_token& stop);

}  // namespace nqueens
