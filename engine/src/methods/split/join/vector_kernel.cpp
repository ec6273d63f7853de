// Compiles the colour split's inner loops once for each instruction set.

#include "simd/targets.hpp"

#include "methods/split/join/join_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/split/join/vector_kernel.cpp"
#include <hwy/foreach_target.h>

#include "methods/split/join/dot-inl.hpp"
#include "methods/split/join/lanes-inl.hpp"
#include "methods/split/join/match-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::split::HWY_NAMESPACE {

#if NQUEENS_VECTOR_TARGET
class VectorKernel final : public JoinKernel {
  public:
    void keep_avoiding(const Candidates& from, int diagonal, Candidates& to) const override {
        filter_candidates(from, diagonal, to);
    }

    [[nodiscard]] std::uint64_t match(const Candidates& table, const ProbeGroup& probes,
                                      CellRows<NarrowCell> cells) const override {
        return Matcher(probes, cells).match(table);
    }

    [[nodiscard]] std::uint64_t match(const Candidates& table, const ProbeGroup& probes,
                                      CellRows<WideCell> cells) const override {
        return Matcher(probes, cells).match(table);
    }

    [[nodiscard]] std::size_t lanes() const override { return hn::Lanes(ByteTag()); }

    void count_lanes(const LaneTable& table, const SubBoard& board, const LaneProbes& probes,
                     std::span<const LaneProbes::Run> runs,
                     CellRows<NarrowCell> cells) const override {
        LaneCounter(table, board, probes, runs, cells).count();
    }

    [[nodiscard]] std::optional<Total> small_dot(CellRows<NarrowCell> dark_cells,
                                                 CellRows<NarrowCell> light_cells,
                                                 const Pairing& pairing) const override {
        return dot_of_small_cells(dark_cells, light_cells, pairing);
    }
};
#endif

const JoinKernel& join_kernel() {
#if NQUEENS_VECTOR_TARGET
    static const VectorKernel kernel;
    return kernel;
#else
    return scalar_join_kernel();
#endif
}

}  // namespace nqueens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::split {

HWY_EXPORT(join_kernel);

const JoinKernel& join_kernel_for(Kernel kernel) {
    return kernel.is_scalar() ? scalar_join_kernel() : NQUEENS_FOR_KERNEL(join_kernel, kernel)();
}

}  // namespace nqueens::split
#endif
