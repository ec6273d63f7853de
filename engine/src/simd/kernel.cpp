#include "simd/kernel.hpp"

#include "simd/targets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <hwy/targets.h>
#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <vector>

#include "nqueens/error.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {
namespace {

#ifdef HWY_NEON_WITHOUT_AES
static_assert(HWY_NEON_WITHOUT_AES == NQUEENS_PLAIN_NEON);
constexpr Kernel neon{"neon", HWY_NEON_WITHOUT_AES};
#else
constexpr Kernel neon{"neon", HWY_NEON};
#endif

struct Processor {
    std::int64_t targets = 0;
    int sve_bytes = 0;
};

// Every aarch64 processor has NEON. Highway 1.0.3 wants AES too, which no kernel uses, and prints a
// warning where that is missing, so there it is not asked.
Processor this_processor() {
#if !defined(__aarch64__)
    return {hwy::SupportedTargets()};
#elif defined(__linux__)
    if ((getauxval(AT_HWCAP) & HWCAP_SVE) == 0) return {neon.target};
    // Highway compiles its SVE2 code for both.
    constexpr auto sve2 = HWCAP2_SVE2 | HWCAP2_SVEAES;
    const bool has_sve2 = (getauxval(AT_HWCAP2) & sve2) == sve2;
    return {neon.target | HWY_SVE | (has_sve2 ? HWY_SVE2 : 0),
            prctl(PR_SVE_GET_VL) & PR_SVE_VL_LEN_MASK};
#else
    return {neon.target};
#endif
}

std::vector<Kernel> find_kernels_here() {
    std::vector<Kernel> kernels{{"avx512-bitalg", HWY_AVX3_DL},
                                {"avx512", HWY_AVX3},
                                {"avx2", HWY_AVX2},
                                {"sse4", HWY_SSE4},
                                {"ssse3", HWY_SSSE3},
                                {"sve2", HWY_SVE2},
                                {"sve", HWY_SVE}};
    const Processor processor = this_processor();
    // At the same width NEON is the better: it has lanes of 16 bits where our SVE code has 32.
    kernels.insert(processor.sve_bytes > 16 ? kernels.end() : kernels.begin(), neon);
    const std::int64_t usable = processor.targets & HWY_TARGETS;
    std::erase_if(kernels,
                  [usable](const Kernel& kernel) { return (kernel.target & usable) == 0; });
    kernels.emplace_back();
    return kernels;
}

const std::vector<Kernel>& fastest_first() {
    // Asking the processor is slow in a virtual machine, and its answer never changes.
    static const std::vector<Kernel> kernels = find_kernels_here();
    return kernels;
}

}  // namespace

std::vector<std::string> available_kernels() {
    std::vector<std::string> names;
    for (const Kernel& kernel : fastest_first()) names.emplace_back(kernel.name);
    return names;
}

Kernel find_kernel(std::string_view name) {
    for (const Kernel& kernel : fastest_first()) {
        if (name.empty() || name == kernel.name) return kernel;
    }
    throw Error(ErrorCode::bad_input,
                fmt::format("no kernel '{}' runs on this machine; use one of {}", name,
                            fmt::join(available_kernels(), ", ")));
}

}  // namespace nqueens
