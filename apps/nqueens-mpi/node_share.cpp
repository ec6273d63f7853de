#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <utility>

#include "nqueens/machine.hpp"
#include "ranks.hpp"
#include "terminal/log.hpp"
#include "terminal/output.hpp"

namespace nqueens::app {
namespace {

/// A launcher that binds to a core allows all of its hardware threads, so cores are counted.
bool is_pinned_to_one_core(const cpu_set_t& allowed) {
    std::set<std::string> cores;
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
        if (!CPU_ISSET(cpu, &allowed)) continue;
        std::string siblings = std::to_string(cpu);
        std::ifstream(
            fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", cpu)) >>
            siblings;
        cores.insert(siblings);
    }
    return cores.size() == 1;
}

Total environment_number(const char* name) { return parse_total(environment(name)).value_or(0); }

}  // namespace

void warn_if_pinned(const Link& link, std::optional<int> threads) {
    static bool checked = false;
    if (std::exchange(checked, true) || threads == 1) return;
    const cpu_set_t allowed = allowed_processors();
    // A rank on each core leaves none idle.
    const long in_use = long{CPU_COUNT(&allowed)} * link.ranks_on_node / link.ranks_on_cores;
    if (in_use >= sysconf(_SC_NPROCESSORS_ONLN) || !is_pinned_to_one_core(allowed)) return;
    log_warning(link.name +
                " is pinned to one core; start one rank a node with 'mpirun --bind-to none' or "
                "'srun --cpus-per-task', or pass --threads 1");
}

void take_share_of_node(const Link& link, std::optional<int>& threads,
                        std::optional<std::uint64_t>& memory_bytes) {
    if (link.ranks_on_node == 1) return;
    if (!memory_bytes) memory_bytes = default_memory_bytes() / link.ranks_on_node;
    // Where Slurm gave cores to each of several tasks a node, the usable ones are a share already.
    const bool is_per_task =
        environment_number("SLURM_CPUS_PER_TASK") > 0 &&
        environment_number("SLURM_NTASKS") > std::max<Total>(environment_number("SLURM_NNODES"), 1);
    const cpu_set_t allowed = allowed_processors();
    const int common = is_per_task ? CPU_COUNT(&allowed) : usable_cores();
    if (!threads) threads = std::clamp(common / link.ranks_on_cores, 1, usable_cores());
}

}  // namespace nqueens::app
