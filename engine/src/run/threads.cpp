#include "run/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

#include "base/refuse.hpp"
#include "machine/limits.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {

int resolve_threads(std::optional<int> wanted) {
    if (wanted && (*wanted < 1 || *wanted > max_threads)) {
        refuse("cannot run on {} threads; use 1 to {}", *wanted, max_threads);
    }
    // oneTBB ends the process if it cannot start a thread.
    return std::min(wanted ? *wanted : usable_cores(), threads_in_address_space());
}

void with_threads(int threads, const std::function<void()>& work) {
    // The control is process-wide and the smallest live one wins, so it is only ever used to lift
    // the limit. The arena sets the number.
    std::optional<tbb::global_control> more_than_cores;
    if (threads > tbb::info::default_concurrency()) {
        more_than_cores.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
    tbb::task_arena arena(threads);
    arena.execute(work);
}

}  // namespace nqueens
