#pragma once

#include <pthread.h>

#include <chrono>
#include <functional>
#include <future>
#include <optional>
#include <string>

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
    ~Ticker() { end_.set_value(); }

  private:
    std::promise<void> end_;
    std::future<void> ended_ = end_.get_future();
    Thread thread_;
};

/// Calls `work` here, or if this thread's stack may be too short, on a Thread.
void with_ample_stack(const std::function<void()>& work);

/// How many threads can run: `wanted`, or by default the usable cores, but at most 16 a core and
/// what the limits on memory and threads allow. Throws Error if `wanted` is out of range.
[[nodiscard]] int resolve_threads(std::optional<int> wanted,
                                  const std::function<void(const std::string&)>& on_warning = {});

/// Calls `work` so that the oneTBB algorithms inside it run on `threads` threads, the caller's
/// among them. If the system refuses some, the rest do it all. Gives how many there were.
int with_threads(int threads, const std::function<void()>& work);

/// Calls a user's callback on this thread, but outside the arena of `with_threads`. Inside it, what
/// the callback enqueued would never run, and while it waited for its own tasks it would take ours.
void call_back(const std::function<void()>& callback);

}  // namespace nqueens
