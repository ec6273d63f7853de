#include "run/thread.hpp"

#include <sys/mman.h>

#include <future>
#include <utility>

#include "base/refuse.hpp"
#include "machine/limits.hpp"

namespace nqueens {
namespace {

/// The system gives one error for too many threads and for too little memory. This tells which.
bool has_room_for_a_stack() {
    void* const stack = mmap(nullptr, 2 * thread_stack_bytes, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return stack != MAP_FAILED && munmap(stack, 2 * thread_stack_bytes) == 0;
}

thread_local bool has_ample_stack = false;

}  // namespace

Thread::Thread(std::function<void()> work) : work_(std::move(work)) {
    const auto start = [](void* self) noexcept -> void* {
        has_ample_stack = true;
        static_cast<Thread*>(self)->work_();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, thread_stack_bytes);
    const int failure = pthread_create(&id_, &attributes, start, this);
    pthread_attr_destroy(&attributes);
    if (failure == 0) return;
    throw_error(ErrorCode::system, "cannot start a thread, as {}; raise that limit",
                has_room_for_a_stack() ? describe_thread_limits() : describe_memory_limit());
}

Ticker::Ticker(std::chrono::milliseconds interval, std::function<void()> tick)
    : thread_([this, interval, action = std::move(tick)] {
          for (;; action()) {
              std::unique_lock lock(mutex_);
              if (ending_.wait_for(lock, interval, [this] { return is_ending_; })) return;
          }
      }) {}

Ticker::~Ticker() {
    const std::scoped_lock lock(mutex_);
    is_ending_ = true;
    ending_.notify_one();
}

void with_ample_stack(const std::function<void()>& work) {
    if (has_ample_stack || !is_stack_short()) return work();
    std::packaged_task<void()> task(work);
    std::future<void> done = task.get_future();
    const Thread thread(std::ref(task));
    done.get();
}

}  // namespace nqueens
