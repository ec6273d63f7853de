// The dot product of the two colours' cells, eight by eight, transposing the dark ones on the way.
#if defined(NQUEENS_SPLIT_DOT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_SPLIT_DOT_INL
#undef NQUEENS_SPLIT_DOT_INL
#else
#define NQUEENS_SPLIT_DOT_INL
#endif

#include <optional>

#include "methods/split/join/cells.hpp"
#include "nqueens/total.hpp"
#include "simd/words-inl.hpp"

#if NQUEENS_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace nqueens::split::HWY_NAMESPACE {

using namespace nqueens::HWY_NAMESPACE;

using CellTag = hn::FixedTag<NarrowCell, cell_block>;
using Cells = hn::Vec<CellTag>;

/// Shuffles two vectors together like a deck of cards, within each block of eight lanes.
template <class Vector>
HWY_INLINE void riffle(Vector& a, Vector& b) {
    const hn::DFromV<Vector> d;
    const Vector lower = hn::InterleaveLower(d, a, b);
    b = hn::InterleaveUpper(d, a, b);
    a = lower;
}

/// Transposes the vectors `load(0)` to `load(7)`, and gives each of the result to `take(k,
/// vector)`.
template <class Load, class Take>
HWY_INLINE void transpose_eight(const Load& load, const Take& take) {
    auto v0 = load(0), v1 = load(1), v2 = load(2), v3 = load(3);
    auto v4 = load(4), v5 = load(5), v6 = load(6), v7 = load(7);
    riffle(v0, v4), riffle(v1, v5), riffle(v2, v6), riffle(v3, v7);
    riffle(v0, v2), riffle(v1, v3), riffle(v4, v6), riffle(v5, v7);
    riffle(v0, v1), riffle(v2, v3), riffle(v4, v5), riffle(v6, v7);
    take(0, v0), take(1, v1), take(2, v2), take(3, v3);
    take(4, v4), take(5, v5), take(6, v6), take(7, v7);
}

/// The products of the lanes, added up in twos. Two such sums share each lane of 64 bits: added as
/// 32 bits, clang fuses them with the products into an AVX-VNNI instruction, which Highway 1.0.3
/// allows on AVX-512 processors that lack it.
template <class Vector>
HWY_INLINE auto products_of(Vector a, Vector b) {
    const hn::RebindToSigned<hn::DFromV<Vector>> d16;
    const hn::Repartition<std::int32_t, hn::DFromV<Vector>> d32;
    auto others = hn::Zero(d32);
    const auto some = hn::ReorderWidenMulAccumulate(d32, hn::BitCast(d16, a), hn::BitCast(d16, b),
                                                    hn::Zero(d32), others);
    return hn::BitCast(hn::Repartition<std::uint64_t, hn::DFromV<Vector>>(), hn::Add(some, others));
}

template <class Vector>
HWY_INLINE Vector sum_of_halves(Vector both) {
    return hn::Add(hn::And(both, hn::Set(hn::DFromV<Vector>(), UINT32_MAX)),
                   hn::ShiftRight<32>(both));
}

/// Gives nothing if a cell was 4,096 or more. `reached` is the OR of them all.
template <class Vector>
HWY_INLINE std::optional<Total> if_cells_were_small(Vector reached, Total total) {
    const bool were_small = hn::AllTrue(hn::DFromV<Vector>(), is_zero(hn::ShiftRight<12>(reached)));
    return were_small ? std::optional(total) : std::nullopt;
}

/// Gives nothing if a cell is 4,096 or more. Below that, a cell times its weight fits a signed 16
/// bits, and the 16 products that a block adds to a lane fit a signed 32.
inline std::optional<Total> dot_of_small_cells(By<Colour, CellRows<NarrowCell>> cells,
                                               const DotWeights& weights) {
    const CellTag d;
    const hn::Repartition<std::uint64_t, CellTag> d64;
    Total total = 0;
    Cells reached = hn::Zero(d);
    for (std::size_t j = 0; j < weights.of_odd_set.size(); j += cell_block) {
        auto sums = hn::Zero(d64);
        for (std::size_t i = 0; i < weights.even_sets; i += cell_block) {
            const auto load = [&](std::size_t k)
                                  HWY_ATTR { return hn::LoadU(d, cells[dark].row(i + k) + j); };
            auto block = hn::Zero(d64);
            const auto add = [&](std::size_t k, Cells darks) HWY_ATTR {
                const Cells lights = hn::LoadU(d, cells[light].row(j + k) + i);
                const Cells weighted = hn::Mul(lights, hn::LoadU(d, weights.of_odd_set[j + k] + i));
                reached = hn::Or3(reached, darks, lights);
                block = hn::Add(block, products_of(weighted, darks));
            };
            transpose_eight(load, add);
            sums = hn::Add(sums, sum_of_halves(block));
        }
        total += hn::GetLane(hn::SumOfLanes(d64, sums));
    }
    return if_cells_were_small(reached, total);
}

}  // namespace nqueens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
