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
    KeyedWords keep_avoiding(KeyedWords from, std::uint32_t diagonals,
                             KeptWords& to) const override {
        return filter_words(from, diagonals, to);
    }

    [[nodiscard]] std::uint64_t match(const KeyedTable& table, KeyedWords chunks,
                                      const ProbeGroup& probes,
                                      const CellMap<NarrowCell>& map) const override {
        return Matcher(probes, map).match(table, chunks);
    }

    [[nodiscard]] std::uint64_t match(const KeyedTable& table, KeyedWords chunks,
                                      const ProbeGroup& probes,
                                      const CellMap<WideCell>& map) const override {
        return Matcher(probes, map).match(table, chunks);
    }

    [[nodiscard]] std::size_t lanes() const override { return hn::Lanes(ByteTag()); }

    void slice(std::span<const Diagonals> slots, int board_size,
               std::uint8_t* slices) const override {
        slice_lanes(slots, board_size, slices);
    }

    void count_lanes(const LaneScan& scan) const override { count_block(scan); }

    [[nodiscard]] std::optional<Total> small_dot(By<Colour, CellRows<NarrowCell>> cells,
                                                 const DotWeights& weights) const override {
        return dot_of_small_cells(cells, weights);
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
