// oneTBB ends the process if it cannot start a worker. So it is given an arena whose every place is
// reserved, which makes it start none, and threads of our own join that arena to take its tasks.

#include "run/threads.hpp"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <sys/mman.h>

#include <algorithm>
#include <list>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "base/descriptors.hpp"
#include "base/refuse.hpp"
#include "machine/limits.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {
namespace {

/// The system gives one error for too many threads and for too little memory. This tells which.
bool has_room_for_a_stack() {
    void* const stack = mmap(nullptr, 2 * thread_stack_bytes, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return stack != MAP_FAILED && munmap(stack, 2 * thread_stack_bytes) == 0;
}

thread_local bool has_ample_stack = false;

/// The limits on threads count other processes too, so near one, only trying tells what is left.
int threads_that_start(int threads, const std::function<void(const std::string&)>& on_warning) {
    constexpr int spare = 2;  // To write a ledger, and to report progress.
    if (threads == 1 || !is_near_thread_limit(threads + spare)) return threads;
    std::mutex gate;
    std::list<Thread> idle;
    try {
        const std::scoped_lock closed(gate);
        while (std::ssize(idle) < threads - 1 + spare) {
            idle.emplace_back([&gate] { const std::scoped_lock opened(gate); });
        }
        return threads;
    } catch (const Error& cause) {
        const int left = std::max(static_cast<int>(idle.size()) + 1 - spare, 1);
        if (on_warning)
            on_warning(
                fmt::format("counting on {} of {} threads: {}", left, threads, cause.what()));
        return left;
    }
}

int work_in_arena(int threads, const std::function<void()>& work) {
    tbb::task_arena arena(threads, threads);
    // A thread that waits for a group takes the arena's tasks meanwhile. Two threads may not wait
    // for the same group, so each helper has its own.
    std::vector<tbb::task_group> groups(threads - 1);
    const auto help = [&](std::size_t helper) {
        try {
            arena.execute([&] { groups[helper].wait(); });
        } catch (const std::bad_alloc&) {
            // The work itself will meet this too, and say so.
        }
    };
    int running = 1;
    // The first helper starts the others, so that the work begins at once.
    const auto lead = [&] {
        std::list<Thread> others;
        try {
            for (running = 2; running < threads; ++running) {
                others.emplace_back([&help, helper = running - 1] { help(helper); });
            }
        } catch (const std::exception&) {
            // Fewer will do.
        }
        help(0);
    };
    std::optional<Thread> leader;
    // A group is waited for as long as it has a task that is neither run nor destroyed.
    std::vector<tbb::task_handle> waits(groups.size());
    for (std::size_t i = 0; i < groups.size(); ++i) waits[i] = groups[i].defer([] {});
    try {
        if (threads > 1) leader.emplace(lead);
    } catch (const Error&) {
        // This thread does it all.
    }
    arena.execute(work);
    waits.clear();
    leader.reset();
    return running;
}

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
          while (ended_.wait_for(interval) == std::future_status::timeout) action();
      }) {}

void with_ample_stack(const std::function<void()>& work) {
    if (has_ample_stack || !is_stack_short()) return work();
    std::packaged_task<void()> task(work);
    std::future<void> done = task.get_future();
    const Thread thread(std::ref(task));
    done.get();
}

int resolve_threads(std::optional<int> wanted,
                    const std::function<void(const std::string&)>& on_warning) {
    if (wanted && (*wanted < 1 || *wanted > max_threads)) {
        refuse("cannot run on {} threads; use 1 to {}", *wanted, max_threads);
    }
    int threads = std::min(wanted ? *wanted : usable_cores(), threads_in_address_space());
    // More would only take turns, and each needs its turn to see a stop: 4,096 took 4 s on 2 cores.
    constexpr int most_per_core = 16;
    if (threads > most_per_core) {
        const auto processors = static_cast<int>(std::thread::hardware_concurrency());
        threads = std::min(threads, std::max(most_per_core * usable_cores(), processors));
    }
    return threads_that_start(threads, on_warning);
}

int with_threads(int threads, const std::function<void()>& work) {
    reserve_standard_descriptors();  // oneTBB reads files about the machine.
    int running = 1;
    with_ample_stack([&] { running = work_in_arena(threads, work); });
    return running;
}

void call_back(const std::function<void()>& callback) {
    if (tbb::this_task_arena::current_thread_index() < 0) return callback();
    tbb::task_arena().execute(callback);
}

}  // namespace nqueens
