#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace nqueens {

/// The tightest limits on the process's control groups and their ancestors, in version 1 or 2.
struct CgroupLimits {
    std::optional<int> cores;  ///< The CPU quota, rounded up.
    std::optional<std::uint64_t> memory_bytes;
};

/// Reads the limits from the `proc` and `sys` trees under `root`.
[[nodiscard]] CgroupLimits cgroup_limits(const std::filesystem::path& root = "/");

/// How many threads fit in half of the process's limit on address space. At least 1.
[[nodiscard]] int threads_in_address_space();

}  // namespace nqueens
