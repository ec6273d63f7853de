#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <fstream>
#include <set>
#include <utility>

#include "ranks.hpp"
#include "terminal/log.hpp"

namespace nqueens::app {
namespace {

/// A launcher that binds to a core allows all of its hardware threads, so cores are counted.
bool is_pinned_to_one_core() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return false;
    std::set<std::string> cores;
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
        if (!CPU_ISSET(cpu, &allowed)) continue;
        std::string siblings = std::to_string(cpu);
        std::ifstream(
            fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", cpu)) >>
            siblings;
        cores.insert(siblings);
    }
    return cores.size() == 1 && CPU_COUNT(&allowed) < sysconf(_SC_NPROCESSORS_ONLN);
}

}  // namespace

void warn_if_pinned(const Link& link, std::optional<int> threads) {
    static bool checked = false;
    if (std::exchange(checked, true) || threads == 1 || !is_pinned_to_one_core()) return;
    log_warning(link.name() +
                " is pinned to one core; start one rank a node with 'mpirun --bind-to none' or "
                "'srun --cpus-per-task', or pass --threads 1");
}

}  // namespace nqueens::app
