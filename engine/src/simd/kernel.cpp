#include "simd/kernel.hpp"

#include "simd/targets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <hwy/targets.h>
#if HWY_ARCH_X86
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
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

// Highway is not asked, so that a program needs only its headers: loading the 1.0.3 library takes
// 5 ms. That also wants AES of every aarch64 processor, and prints a warning where it is missing.
Processor this_processor() {
#if HWY_ARCH_X86
    // Each has what Highway compiles its target for. Before g++ 12.3, __builtin_cpu_supports would
    // find nothing on processors that neither Intel nor AMD made.
    const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
    unsigned a = 0, b = 0, c = 0, d = 0, saved_registers = 0;
    __cpuid(1, a, b, c, d);
    if (!has(c, bit_SSSE3)) return {};
    if (!has(c, bit_SSE4_1 | bit_SSE4_2 | bit_PCLMUL | bit_AES)) return {HWY_SSSE3};
    if (has(c, bit_AVX | bit_FMA | bit_F16C | bit_OSXSAVE))
        asm volatile("xgetbv" : "=a"(saved_registers), "=d"(d) : "c"(0));
    const bool avx2 = has(saved_registers, 0x06) && __get_cpuid_count(7, 0, &a, &b, &c, &d) != 0 &&
                      has(b, bit_AVX2 | bit_BMI | bit_BMI2);
    const bool avx3 =
        avx2 && has(saved_registers, 0xE0) &&
        has(b, bit_AVX512F | bit_AVX512CD | bit_AVX512VL | bit_AVX512DQ | bit_AVX512BW);
    const bool bitalg =
        avx3 && has(c, bit_AVX512BITALG | bit_AVX512VPOPCNTDQ | bit_AVX512VBMI | bit_AVX512VBMI2 |
                           bit_AVX512VNNI | bit_VPCLMULQDQ | bit_VAES | bit_GFNI);
    return {HWY_SSSE3 | HWY_SSE4 | (avx2 ? HWY_AVX2 : 0) | (avx3 ? HWY_AVX3 : 0) |
            (bitalg ? HWY_AVX3_DL : 0)};
#elif defined(__aarch64__) && defined(__linux__)
    if ((getauxval(AT_HWCAP) & HWCAP_SVE) == 0) return {neon.target};
    // Highway compiles its SVE2 code for both.
    constexpr auto sve2 = HWCAP2_SVE2 | HWCAP2_SVEAES;
    const bool has_sve2 = (getauxval(AT_HWCAP2) & sve2) == sve2;
    return {neon.target | HWY_SVE | (has_sve2 ? HWY_SVE2 : 0),
            prctl(PR_SVE_GET_VL) & PR_SVE_VL_LEN_MASK};
#else
    return {neon.target};  // It counts only if the build has that kernel.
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
