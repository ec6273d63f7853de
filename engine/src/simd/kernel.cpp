#include "simd/kernel.hpp"

#include "simd/targets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <hwy/targets.h>

#include <algorithm>
#include <array>

#include "nqueens/error.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {
namespace {

constexpr std::array fastest_first{
    Kernel{"avx512-bitalg", HWY_AVX3_DL},
    Kernel{"avx512", HWY_AVX3},
    Kernel{"avx2", HWY_AVX2},
    Kernel{"sse4", HWY_SSE4},
    Kernel{"ssse3", HWY_SSSE3},
    Kernel{"sve2", HWY_SVE2},
    Kernel{"sve", HWY_SVE},
    Kernel{"neon", HWY_NEON},
    Kernel{},
};

bool runs_here(const Kernel& kernel) {
    // Asking the processor is slow in a virtual machine, and its answer never changes.
    static const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
    return kernel.is_scalar() || (kernel.target & usable) != 0;
}

}  // namespace

std::vector<std::string> available_kernels() {
    std::vector<std::string> names;
    for (const Kernel& kernel : fastest_first) {
        if (runs_here(kernel)) names.emplace_back(kernel.name);
    }
    return names;
}

Kernel find_kernel(std::string_view name) {
    for (const Kernel& kernel : fastest_first) {
        if (runs_here(kernel) && (name.empty() || name == kernel.name)) return kernel;
    }
    throw Error(ErrorCode::bad_input,
                fmt::format("no kernel '{}' runs on this machine; use one of {}", name,
                            fmt::join(available_kernels(), ", ")));
}

}  // namespace nqueens
