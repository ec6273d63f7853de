// Compiles the colour split's inner loops once for each instruction set.

#include "simd/targets.hpp"

#include "methods/split/join/join_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/split/join/vector_kernel.cpp"
#include <hwy/foreach_target.h>

#include "simd/words-inl.hpp"

// These have no guards, as each is read once for each target. The others use the first.
#if NQUEENS_VECTOR_TARGET
#include "methods/split/join/slices-inl.hpp"

#include "methods/split/join/lanes-inl.hpp"
#include "methods/split/join/match-inl.hpp"
#include "methods/split/join/sums-inl.hpp"
#endif

HWY_BEFORE_NAMESPACE();
namespace nqueens::split::HWY_NAMESPACE {

const JoinKernel& join_kernel() {
#if NQUEENS_VECTOR_TARGET
    const CellLoops<WideCell>& wide = scalar_join_kernel.on<WideCell>();
    static const JoinKernel kernel{filter_words,
                                   {{match_group<NarrowCell>, dot_of_cells, sum_of_cells},
                                    {match_group<WideCell>, wide.dot, wide.sum}},
                                   hn::Lanes(ByteTag()),
                                   slice_lanes,
                                   count_block};
    return kernel;
#else
    return scalar_join_kernel;
#endif
}

}  // namespace nqueens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::split {

const JoinKernel& join_kernel_for(Kernel kernel) {
    return kernel.is_scalar() ? scalar_join_kernel : NQUEENS_FOR_KERNEL(join_kernel, kernel)();
}

}  // namespace nqueens::split
#endif
