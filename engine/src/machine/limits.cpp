#include "machine/limits.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "base/descriptors.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/total.hpp"

namespace nqueens {
namespace {

namespace fs = std::filesystem;

/// The number above zero in `text`. Both "max" and "-1" mean that there is no limit.
std::optional<std::uint64_t> as_limit(const std::string& text) {
    const std::optional<Total> number = parse_total(text);
    if (!number || *number == 0 || *number > UINT64_MAX) return std::nullopt;
    return static_cast<std::uint64_t>(*number);
}

std::optional<std::uint64_t> read_limit(const fs::path& file, int field = 0) {
    std::ifstream in = open_to_read(file);
    std::string word;
    for (int i = 0; i <= field; ++i) {
        if (!(in >> word)) return std::nullopt;
    }
    return as_limit(word);
}

void tighten(CgroupLimits& limits, const fs::path& group, bool version_2) {
    const auto quota = read_limit(group / (version_2 ? "cpu.max" : "cpu.cfs_quota_us"));
    const auto period =
        version_2 ? read_limit(group / "cpu.max", 1) : read_limit(group / "cpu.cfs_period_us");
    if (quota && period) {
        const auto cores = std::min<std::uint64_t>((*quota - 1) / *period + 1, max_threads);
        limits.cores = std::min(limits.cores.value_or(max_threads), static_cast<int>(cores));
    }
    const auto lower = [&](std::optional<std::uint64_t>& limit, const char* file) {
        if (const auto read = read_limit(group / file))
            limit = std::min(limit.value_or(*read), *read);
    };
    lower(limits.memory_bytes, version_2 ? "memory.max" : "memory.limit_in_bytes");
    if (version_2) lower(limits.memory_bytes, "memory.high");
    lower(limits.tasks, "pids.max");
}

struct CgroupMount {
    fs::path group;  ///< The one that is seen at `point`. In a container it is the container's.
    fs::path point;
    std::string controllers;  ///< As in ",rw,cpu,cpuacct,", or ",," for version 2.
};

/// The kernel writes a blank or a backslash in a path as a backslash and three octal digits.
std::string unescaped(std::string path) {
    for (std::size_t at = 0; (at = path.find('\\', at)) != std::string::npos; ++at) {
        const long code = std::strtol(path.substr(at + 1, 3).c_str(), nullptr, 8);
        path.replace(at, 4, 1, static_cast<char>(code));
    }
    return path;
}

std::vector<CgroupMount> cgroup_mounts(const fs::path& root) {
    std::vector<CgroupMount> mounts;
    std::ifstream table = open_to_read(root / "proc/self/mountinfo");
    // Each line is "id parent device group point options... - type source options".
    for (std::string line, other, group, point; std::getline(table, line);) {
        const bool version_2 = line.find(" - cgroup2 ") != std::string::npos;
        if (!version_2 && line.find(" - cgroup ") == std::string::npos) continue;
        std::istringstream(line) >> other >> other >> other >> group >> point;
        mounts.push_back({unescaped(group), root / fs::path(unescaped(point)).relative_path(),
                          "," + (version_2 ? "" : line.substr(line.rfind(' ') + 1)) + ","});
    }
    return mounts;
}

/// The number that a variable starts with: SLURM_TASKS_PER_NODE reads like "2(x3),1".
std::optional<std::uint64_t> granted(const char* variable) {
    const char* const set = std::getenv(variable);
    const std::string text = set != nullptr ? set : "";
    const std::optional<std::uint64_t> number = as_limit(text.substr(0, text.find_first_of("(,")));
    return number <= UINT32_MAX ? number : std::nullopt;
}

/// An amount, and the name of what sets it. Nothing need enforce what a scheduler's variables say.
using Limit = std::pair<std::uint64_t, const char*>;

Limit limit_in(const char* variable) { return {granted(variable).value_or(UINT64_MAX), variable}; }

Limit slurm_cores() {
    const Limit asked = limit_in("SLURM_CPUS_PER_TASK");
    Limit given = limit_in("SLURM_CPUS_ON_NODE");
    if (asked.first == UINT64_MAX) return given;
    if (given.first == UINT64_MAX) return asked;
    // Under --exclusive the job gets more than it asked for, and its tasks share that. A job that
    // names no number of tasks is one, though Slurm lists as many as would fit.
    if (const auto tasks = granted("SLURM_NTASKS"))
        given.first /= granted("SLURM_TASKS_PER_NODE").value_or(*tasks);
    return given.first > asked.first ? given : asked;
}

std::uint64_t slurm_memory_bytes() {
    const auto per_cpu = granted("SLURM_MEM_PER_CPU");
    const auto asked = granted("SLURM_CPUS_PER_TASK");
    auto mebibytes = granted("SLURM_MEM_PER_NODE");
    if (!mebibytes && per_cpu)
        mebibytes = *per_cpu * granted("SLURM_CPUS_ON_NODE").value_or(asked.value_or(1));
    return std::min(mebibytes.value_or(UINT64_MAX), UINT64_MAX >> 20) << 20;
}

std::uint64_t resource_limit(decltype(RLIMIT_AS) resource) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur
                                                                               : UINT64_MAX;
}

/// Reading them takes longer than a small count, so that is done about once a second. There is no
/// lock, which a fork could copy while it is held. 0 stands for no limit.
CgroupLimits own_cgroup_limits() {
    static std::atomic<std::uint64_t> cores, memory_bytes, tasks;
    static std::atomic<std::chrono::steady_clock::time_point> stale_from;
    if (const auto now = std::chrono::steady_clock::now(); now >= stale_from.load()) {
        const CgroupLimits read = cgroup_limits("/");
        cores = read.cores.value_or(0);
        memory_bytes = read.memory_bytes.value_or(0);
        tasks = read.tasks.value_or(0);
        stale_from = now + std::chrono::seconds(1);
    }
    const auto limit = [](std::uint64_t most) {
        return most > 0 ? std::optional(most) : std::nullopt;
    };
    return {.cores = limit(cores), .memory_bytes = limit(memory_bytes), .tasks = limit(tasks)};
}

Limit memory_limit() {
    const auto pages = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES));
    return std::ranges::min(
        {Limit{pages * sysconf(_SC_PAGESIZE), "the machine's memory"},
         Limit{resource_limit(RLIMIT_AS), "ulimit -v"},
         Limit{resource_limit(RLIMIT_DATA), "ulimit -d"},
         Limit{slurm_memory_bytes(), "the Slurm job's memory"},
         Limit{own_cgroup_limits().memory_bytes.value_or(UINT64_MAX), "the cgroup's memory limit"}},
        {}, &Limit::first);
}

int affinity_cores() {
#ifdef __linux__
    std::array<cpu_set_t, 8> mask{};  // One set holds only 1,024 processors.
    if (sched_getaffinity(0, sizeof mask, mask.data()) == 0) {
        return CPU_COUNT_S(sizeof mask, mask.data());
    }
#endif
    return static_cast<int>(std::thread::hardware_concurrency());
}

/// Of equal limits the first is named, as a scheduler may also have set the others.
Limit core_limit() {
    return std::ranges::min(
        {slurm_cores(), limit_in("NSLOTS"), limit_in("PBS_NUM_PPN"), limit_in("NCPUS"),
         limit_in("LSB_DJOB_NUMPROC"), Limit{std::max(affinity_cores(), 1), "the affinity mask"},
         Limit{own_cgroup_limits().cores.value_or(max_threads), "the cgroup's CPU quota"}},
        {}, &Limit::first);
}

}  // namespace

CgroupLimits cgroup_limits(const fs::path& root) {
    const std::vector<CgroupMount> mounts = cgroup_mounts(root);
    CgroupLimits limits;
    std::ifstream memberships = open_to_read(root / "proc/self/cgroup");
    // Each line is "id:controllers:path", and version 2 names no controller.
    for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                            std::getline(memberships, controllers, ':') &&
                                            std::getline(memberships, path);) {
        for (const CgroupMount& mount : mounts) {
            const auto is_in_both = [&](const char* name) {
                return ("," + controllers + ",").find(name) != std::string::npos &&
                       mount.controllers.find(name) != std::string::npos;
            };
            if (std::ranges::none_of(std::array{",,", ",cpu,", ",memory,", ",pids,"}, is_in_both))
                continue;
            const fs::path below = fs::path(path).lexically_relative(mount.group);
            if (below.string().starts_with("..")) continue;  // It shows somebody else's group.
            fs::path group = mount.point;
            tighten(limits, group, controllers.empty());
            for (const fs::path& step : below) {
                if (step != ".") tighten(limits, group /= step, controllers.empty());
            }
        }
    }
    return limits;
}

int usable_cores() { return static_cast<int>(core_limit().first); }

std::string usable_cores_source() { return core_limit().second; }

std::uint64_t usable_memory_bytes() { return memory_limit().first; }

std::uint64_t default_memory_bytes() { return usable_memory_bytes() / 2; }

std::string describe_memory_limit() {
    const auto [bytes, name] = memory_limit();
    return fmt::format("{} is {} MiB", name, bytes >> 20);
}

std::string describe_thread_limits() {
    // Both count other processes too, so it cannot be told which was reached.
    const std::uint64_t of_user = resource_limit(RLIMIT_NPROC);
    const std::uint64_t of_group = own_cgroup_limits().tasks.value_or(UINT64_MAX);
    if (of_user == UINT64_MAX && of_group == UINT64_MAX)
        return "the system has too many (kernel.threads-max)";
    const std::string user = fmt::format("ulimit -u is {}", of_user);
    const std::string group = fmt::format("the cgroup's pids.max is {}", of_group);
    return of_group == UINT64_MAX ? user : of_user == UINT64_MAX ? group : user + " and " + group;
}

bool is_near_thread_limit(int more) {
    // No user and no cgroup has more threads than the whole system.
    struct sysinfo system {};
    sysinfo(&system);
    return std::uint64_t{system.procs} + more >
           std::min(resource_limit(RLIMIT_NPROC), own_cgroup_limits().tasks.value_or(UINT64_MAX));
}

int threads_in_address_space() {
    // The allocator reserves 64 MiB of addresses for each thread, beside its stack.
    constexpr std::uint64_t thread_bytes = 72 << 20;
    const std::uint64_t threads = std::min(resource_limit(RLIMIT_AS) / thread_bytes,
                                           resource_limit(RLIMIT_DATA) / (2 * thread_stack_bytes));
    return static_cast<int>(std::clamp<std::uint64_t>(threads / 2, 1, max_threads));
}

bool is_stack_short() { return resource_limit(RLIMIT_STACK) < thread_stack_bytes / 4; }

}  // namespace nqueens
