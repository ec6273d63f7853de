#pragma once

#include <exception>
#include <functional>
#include <mutex>
#include <stop_token>

#include "base/stop.hpp"

namespace nqueens {

/// Stops all of a run's threads when the caller asks or one of them fails, and keeps that failure.
class Halt {
  public:
    explicit Halt(const std::stop_token& stop) : relay_(stop, [this] { source_.request_stop(); }) {}

    [[nodiscard]] const std::stop_token& token() const { return token_; }
    void request_stop() { source_.request_stop(); }

    /// Calls `action`, and halts the run if it throws.
    void guard(const auto& action) noexcept {
        try {
            action();
        } catch (const Stopped&) {
            abandon(nullptr);
        } catch (...) {
            abandon(std::current_exception());
        }
    }

    /// Rethrows the first failure, or gives whether every action ran to its end.
    bool finish() {
        const std::scoped_lock lock(mutex_);
        if (failure_) std::rethrow_exception(failure_);
        return !is_abandoned_;
    }

  private:
    void abandon(const std::exception_ptr& failure) {
        source_.request_stop();
        const std::scoped_lock lock(mutex_);
        is_abandoned_ = true;
        if (!failure_) failure_ = failure;
    }

    std::stop_source source_;
    /// Making one writes to the cache line that every search polls.
    const std::stop_token token_ = source_.get_token();
    std::stop_callback<std::function<void()>> relay_;
    std::mutex mutex_;
    std::exception_ptr failure_;
    bool is_abandoned_ = false;
};

}  // namespace nqueens
