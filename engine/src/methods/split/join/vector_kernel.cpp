// Compiles the colour split's inner loops once for each instruction set.

#include "simd/targets.hpp"

#include "methods/split/join/join_kernel.hpp"
#include "methods/split/join/workspace.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/split/join/vector_kernel.cpp"
#include <hwy/foreach_target.h>

#include "methods/split/join/dot-inl.hpp"
#include "methods/split/join/lanes-inl.hpp"
#include "methods/split/join/lookups-inl.hpp"
#include "methods/split/join/match-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::split::HWY_NAMESPACE {

#if NQUEENS_VECTOR_TARGET
class VectorKernel final : public JoinKernel {
  public:
    void keep_avoiding(const Chunks& from, std::uint32_t diagonals, Chunks& to) const override {
        filter_chunks(from, diagonals, to);
    }

    [[nodiscard]] std::uint64_t match(const KeyedTable& table, const Chunks& chunks,
                                      const ProbeGroup& probes,
                                      const CellMap<NarrowCell>& map) const override {
        return Matcher(probes, map).match(table, chunks);
    }

    [[nodiscard]] std::uint64_t match(const KeyedTable& table, const Chunks& chunks,
                                      const ProbeGroup& probes,
                                      const CellMap<WideCell>& map) const override {
        return Matcher(probes, map).match(table, chunks);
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

    void transpose(CellRows<NarrowCell> from, std::size_t rows,
                   std::span<const std::uint32_t> offsets, NarrowCell* to,
                   bool adds) const override {
        (adds ? transpose_cells<true> : transpose_cells<false>)(from, rows, offsets, to);
    }

    [[nodiscard]] std::optional<Total> small_sum(By<Colour, const NarrowCell*> matrices,
                                                 const Lookups& lookups,
                                                 std::vector<NarrowCell>& spare) const override {
        return sum_of_small_cells(matrices, lookups, spare);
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
