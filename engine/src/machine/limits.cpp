#include "machine/limits.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <string>
#include <thread>
#include <tuple>

#include "base/clock.hpp"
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

/// The number that a variable starts with: SLURM_TASKS_PER_NODE reads like "2(x3),1".
std::optional<std::uint64_t> slurm_number(const char* variable) {
    const char* const set = std::getenv(variable);
    const std::string text = set != nullptr ? set : "";
    const std::optional<std::uint64_t> number = as_limit(text.substr(0, text.find_first_of("(,")));
    return number <= UINT32_MAX ? number : std::nullopt;
}

std::uint64_t resource_limit(decltype(RLIMIT_AS) resource) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur
                                                                               : UINT64_MAX;
}

/// Reading them takes longer than a small count, so a thread does that at most once a second.
CgroupLimits own_cgroup_limits() {
    thread_local CgroupLimits limits = cgroup_limits("/");
    thread_local Stopwatch age;
    if (age.seconds() > 1) std::tie(limits, age) = std::pair(cgroup_limits("/"), Stopwatch());
    return limits;
}

/// The least of the limits, in bytes, and its name.
std::pair<std::uint64_t, const char*> memory_limit() {
    using Limit = std::pair<std::uint64_t, const char*>;
    const auto pages = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES));
    return std::ranges::min(
        {Limit{pages * sysconf(_SC_PAGESIZE), "the machine's memory"},
         Limit{resource_limit(RLIMIT_AS), "ulimit -v"},
         Limit{resource_limit(RLIMIT_DATA), "ulimit -d"},
         Limit{slurm_grant().memory_bytes.value_or(UINT64_MAX), "the Slurm job's memory"},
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

}  // namespace

CgroupLimits cgroup_limits(const fs::path& root) {
    CgroupLimits limits;
    std::ifstream memberships = open_to_read(root / "proc/self/cgroup");
    // Each line is "id:controllers:path", and version 2 names no controller.
    for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                            std::getline(memberships, controllers, ':') &&
                                            std::getline(memberships, path);) {
        const std::string listed = "," + controllers + ",";
        const auto is_listed = [&](const char* name) {
            return listed.find(name) != std::string::npos;
        };
        if (std::ranges::none_of(std::array{",,", ",cpu,", ",memory,", ",pids,"}, is_listed))
            continue;
        // A container may see its own group at the mount point, under a path that does not exist.
        fs::path group = root / "sys/fs/cgroup" / controllers;
        tighten(limits, group, controllers.empty());
        for (const fs::path& step : fs::path(path).relative_path()) {
            tighten(limits, group /= step, controllers.empty());
        }
    }
    return limits;
}

SlurmGrant slurm_grant() {
    const auto asked = slurm_number("SLURM_CPUS_PER_TASK");
    const auto on_node = slurm_number("SLURM_CPUS_ON_NODE");
    SlurmGrant grant{asked ? asked : on_node, std::nullopt};
    if (asked && on_node) {
        // Under --exclusive the job gets more than it asked for, and its tasks share that. A job
        // that names no number of tasks is one, though Slurm lists as many as would fit.
        const auto tasks = slurm_number("SLURM_NTASKS");
        const std::uint64_t here =
            tasks ? slurm_number("SLURM_TASKS_PER_NODE").value_or(*tasks) : 1;
        grant.cores = std::max(*asked, *on_node / here);
    }
    const auto per_cpu = slurm_number("SLURM_MEM_PER_CPU");
    auto mebibytes = slurm_number("SLURM_MEM_PER_NODE");
    if (!mebibytes && per_cpu) mebibytes = *per_cpu * on_node.value_or(asked.value_or(1));
    if (mebibytes) grant.memory_bytes = std::min(*mebibytes, UINT64_MAX >> 20) << 20;
    return grant;
}

int usable_cores() {
    const int cores = std::min(affinity_cores(), own_cgroup_limits().cores.value_or(max_threads));
    return static_cast<int>(
        std::min<std::uint64_t>(std::max(cores, 1), slurm_grant().cores.value_or(max_threads)));
}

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
