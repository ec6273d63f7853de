#pragma once

#include <pthread.h>

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>

namespace nqueens {

/// As std::jthread, but with a stack of known size. If the system refuses the thread, this throws
/// an Error that names the limit. `work` must not throw.
class Thread {
  public:
    explicit Thread(std::function<void()> work);
    ~Thread() { pthread_join(id_, nullptr); }
    Thread(const Thread&) = delete;
    Thread& operator=(const Thread&) = delete;

  private:
    std::function<void()> work_;
    pthread_t id_{};
};

/// Calls `tick` on a Thread after each `interval`, for as long as this lives.
class Ticker {
  public:
    Ticker(std::chrono::milliseconds interval, std::function<void()> tick);
    ~Ticker();
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;

  private:
    std::mutex mutex_;
    std::condition_variable ending_;
    bool is_ending_ = false;
    Thread thread_;
};

/// Calls `work` here, or if this thread's stack may be too short, on a Thread.
void with_ample_stack(const std::function<void()>& work);

}  // namespace nqueens
