#pragma once

// Chooses the Highway targets that kernels are compiled for. Include it before any Highway header.

#define HWY_WANT_AVX3_DL
// Keeps the lower targets when the compiler's flags raise the baseline.
#define HWY_COMPILE_ALL_ATTAINABLE
// Highway's bit for NEON without AES, which it has had since 1.0.4 and cannot be asked for yet. It
// is all that a build for aarch64 can count on.
#define NQUEENS_PLAIN_NEON (1LL << 29)
#define HWY_DISABLED_TARGETS                                                                      \
    (~(HWY_AVX3_DL | HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_SSSE3 | HWY_SVE2 | HWY_SVE | HWY_NEON | \
       NQUEENS_PLAIN_NEON | HWY_EMU128 | HWY_SCALAR))

/// False while Highway compiles its fallback, whose place the plain scalar kernels take.
#define NQUEENS_VECTOR_TARGET (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)

/// The version of a function for one kernel. Highway's own dispatch is process-wide, which would
/// let one count's choice of kernel change another's, and calls into its library.
#define NQUEENS_FOR_KERNEL(function, kernel)                                           \
    [](std::int64_t target) {                                                          \
        hwy::ChosenTarget chosen;                                                      \
        chosen.Update(target);                                                         \
        const decltype(&HWY_STATIC_DISPATCH(function)) table[]{                        \
            nullptr, HWY_CHOOSE_TARGET_LIST(function), HWY_CHOOSE_FALLBACK(function)}; \
        return table[chosen.GetIndex()];                                               \
    }((kernel).target)
