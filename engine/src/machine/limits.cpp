#include "machine/limits.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <string>
#include <thread>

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
    std::ifstream in(file);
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
    if (const auto bytes =
            read_limit(group / (version_2 ? "memory.max" : "memory.limit_in_bytes"))) {
        limits.memory_bytes = std::min(limits.memory_bytes.value_or(*bytes), *bytes);
    }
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
    std::ifstream memberships(root / "proc/self/cgroup");
    // Each line is "id:controllers:path", and version 2 names no controller.
    for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                            std::getline(memberships, controllers, ':') &&
                                            std::getline(memberships, path);) {
        const std::string listed = "," + controllers + ",";
        if (!controllers.empty() && listed.find(",cpu,") == std::string::npos &&
            listed.find(",memory,") == std::string::npos) {
            continue;
        }
        // A container may see its own group at the mount point, under a path that does not exist.
        fs::path group = root / "sys/fs/cgroup" / controllers;
        tighten(limits, group, controllers.empty());
        for (const fs::path& step : fs::path(path).relative_path()) {
            tighten(limits, group /= step, controllers.empty());
        }
    }
    return limits;
}

int usable_cores() {
    int cores = std::min(affinity_cores(), cgroup_limits().cores.value_or(max_threads));
    const char* slurm = std::getenv("SLURM_CPUS_PER_TASK");
    if (const auto granted = as_limit(slurm != nullptr ? slurm : "")) {
        cores = static_cast<int>(std::min<std::uint64_t>(cores, *granted));
    }
    return std::max(cores, 1);
}

int threads_in_address_space() {
    // The allocator reserves 64 MiB for each thread, beside its stack.
    constexpr rlim_t thread_bytes = 72 << 20;
    rlimit limit{};
    if (getrlimit(RLIMIT_AS, &limit) != 0) return max_threads;
    return static_cast<int>(std::clamp<rlim_t>(limit.rlim_cur / 2 / thread_bytes, 1, max_threads));
}

std::uint64_t usable_memory_bytes() {
    auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        if (rlimit limit{}; getrlimit(resource, &limit) == 0) {
            bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
        }
    }
    return std::min(bytes, cgroup_limits().memory_bytes.value_or(bytes));
}

}  // namespace nqueens
