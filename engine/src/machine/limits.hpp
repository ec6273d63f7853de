#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace nqueens {

/// The tightest limits on the process's control groups and their ancestors, in version 1 or 2.
struct CgroupLimits {
    std::optional<int> cores;  ///< The CPU quota, rounded up.
    /// Where the group is killed, or before that slowed to a crawl.
    std::optional<std::uint64_t> memory_bytes;
    std::optional<std::uint64_t> tasks;
};

/// Reads the limits wherever the groups are mounted, in the tree under `root`.
[[nodiscard]] CgroupLimits cgroup_limits(const std::filesystem::path& root);

/// The tightest limit on memory, for messages: "ulimit -v is 64 MiB".
[[nodiscard]] std::string describe_memory_limit();

/// The limits on threads, for messages: "ulimit -u is 20".
[[nodiscard]] std::string describe_thread_limits();

/// Whether those limits may refuse that many `more` threads.
[[nodiscard]] bool is_near_thread_limit(int more);

/// The stack of each thread that the library starts, whatever `ulimit -s` says.
inline constexpr std::size_t thread_stack_bytes = std::size_t{4} << 20;

/// How many threads leave half of the process's limits on address space and data. At least 1.
[[nodiscard]] int threads_in_address_space();

/// Whether `ulimit -s` may leave a thread that the library did not start too little for a search.
[[nodiscard]] bool is_stack_short();

}  // namespace nqueens
