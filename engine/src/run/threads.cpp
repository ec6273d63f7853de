// oneTBB ends the process if it cannot start a worker. So it is given an arena whose every place is
// reserved, which makes it start none, and threads of our own join that arena to take its tasks.

#include "run/threads.hpp"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <list>
#include <thread>

#include "base/descriptors.hpp"
#include "base/refuse.hpp"
#include "machine/limits.hpp"
#include "nqueens/machine.hpp"
#include "run/thread.hpp"

namespace nqueens {
namespace {

void work_in_arena(int threads, const std::function<void()>& work, const OnShortage& on_shortage) {
    std::atomic<bool> is_over = false;
    const auto attempt = [&](int running, const auto& start) {
        try {
            start();
            return true;
        } catch (const Error& cause) {
            if (on_shortage) on_shortage(running, cause);
        } catch (const std::bad_alloc&) {
            // The work itself will meet this too, and say so.
        }
        return false;
    };
    std::packaged_task<void()> task(work);
    tbb::task_arena arena(threads, threads);
    // Cancelling a task that the caller is in must not keep the work from starting.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::task_group group(context);
    // A thread that waits for the group takes tasks meanwhile.
    const auto help = [&] { attempt(0, [&] { arena.execute([&] { group.wait(); }); }); };
    // The first helper starts the others, so that the work begins at once.
    const auto lead = [&] {
        std::list<Thread> others;
        for (int running = 2; running < threads && !is_over; ++running) {
            if (!attempt(running, [&] { others.emplace_back(help); })) break;
        }
        help();
    };
    std::optional<Thread> leader;
    arena.execute([&] {
        group.run_and_wait([&] {
            if (threads > 1) attempt(1, [&] { leader.emplace(lead); });
            task();
            is_over = true;
        });
    });
    task.get_future().get();
}

}  // namespace

int resolve_threads(std::optional<int> wanted) {
    if (wanted && (*wanted < 1 || *wanted > max_threads)) {
        refuse("cannot run on {} threads; use 1 to {}", *wanted, max_threads);
    }
    return std::min(wanted ? *wanted : usable_cores(), threads_in_address_space());
}

void with_threads(int threads, const std::function<void()>& work, const OnShortage& on_shortage) {
    reserve_standard_descriptors();  // oneTBB reads files about the machine.
    // More would only take turns, and each needs its turn to see a stop: 4,096 took 4 s on 2 cores.
    constexpr int most_per_core = 16;
    if (threads > most_per_core) {
        const auto processors = static_cast<int>(std::thread::hardware_concurrency());
        threads = std::min(threads, std::max(most_per_core * usable_cores(), processors));
    }
    with_ample_stack([&] { work_in_arena(threads, work, on_shortage); });
}

}  // namespace nqueens
