#pragma once

#include <chrono>
#include <mutex>
#include <stop_token>
#include <utility>
#include <vector>

#include "base/clock.hpp"
#include "run/threads.hpp"

namespace nqueens {

/// Stops pieces of work whose time is up. One thread watches them all, as starting one for each
/// would take longer than a small board does. Throws Error if that thread cannot be started.
class Deadlines {
  public:
    /// Requests a stop of `source` after `seconds`. Safe for many threads at once.
    void add(std::stop_source source, double seconds) {
        const std::scoped_lock lock(mutex_);
        waiting_.emplace_back(watch_.seconds() + seconds, std::move(source));
    }

  private:
    void stop_overdue() {
        const std::scoped_lock lock(mutex_);
        const double now = watch_.seconds();
        for (auto& [deadline, source] : waiting_) {
            if (now >= deadline) source.request_stop();
        }
        std::erase_if(waiting_, [](const auto& work) { return work.second.stop_requested(); });
    }

    const Stopwatch watch_;
    std::mutex mutex_;
    std::vector<std::pair<double, std::stop_source>> waiting_;
    /// Last, so that it ends first.
    Ticker ticker_{std::chrono::milliseconds(10), [this] { stop_overdue(); }};
};

}  // namespace nqueens
