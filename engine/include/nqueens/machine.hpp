#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

inline constexpr int max_threads = 4096;

/// The library's version, such as "1.0.0".
[[nodiscard]] std::string_view version() noexcept;

/// The compiler that built the library, with its version.
[[nodiscard]] std::string_view compiler() noexcept;

/// The processor's model name, or its architecture where the system gives none.
[[nodiscard]] std::string cpu_name();

/// The kernels that run on this processor, fastest first. The last is always "scalar".
[[nodiscard]] std::vector<std::string> available_kernels();

struct DeviceInfo {
    int number = 0;  ///< What `CountOptions::device` calls it.
    std::string name;
    bool is_gpu = false;
    std::uint64_t memory_bytes = 0;
};

/// The OpenCL devices: none without a working driver, or in a build without OpenCL.
[[nodiscard]] std::vector<DeviceInfo> available_devices();

/// The least of the affinity mask, the cgroup's CPU quota and what a scheduler gave this task.
[[nodiscard]] int usable_cores();
/// Which that is: "the affinity mask", "the cgroup's CPU quota", or a variable such as "NSLOTS".
[[nodiscard]] std::string usable_cores_source();

/// The least of the machine's memory, the cgroup's limits, what Slurm gave the job and the
/// process's own limits.
[[nodiscard]] std::uint64_t usable_memory_bytes();

/// What a count may use unless it is told otherwise: half of `usable_memory_bytes()`.
[[nodiscard]] std::uint64_t default_memory_bytes();

/// The library calls this before it opens a file. A program started with standard error closed
/// would open its next file as descriptor 2, and then write its messages into it. So each of 0, 1
/// and 2 that is closed is filled, for good, with something that can be neither read nor written.
/// Moving a file up after opening it would leave a moment for another thread to write.
void reserve_standard_descriptors() noexcept;

}  // namespace nqueens
