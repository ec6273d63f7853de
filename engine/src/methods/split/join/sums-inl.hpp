// The sums of the products of the two colours' cells. They are quick while every cell is below
// 4,096, and otherwise leave the sum to the scalar kernel.

#include <algorithm>
#include <array>

#include "methods/split/join/join_kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::split::HWY_NAMESPACE {

using CellTag = hn::FixedTag<NarrowCell, cell_block>;
using Cells = hn::Vec<CellTag>;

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

/// `reached` is the OR of all the cells. A lowered limit is left to the scalar kernel too.
template <class Vector>
HWY_INLINE bool were_small(Vector reached, std::uint64_t limit) {
    return limit >= 4096 && hn::AllTrue(hn::DFromV<Vector>(), is_zero(hn::ShiftRight<12>(reached)));
}

/// Eight by eight, transposing the dark cells on the way. A small cell times its weight fits a
/// signed 16 bits, and the 16 products that a block adds to a lane fit a signed 32.
inline Total dot_of_cells(By<Colour, CellRows<NarrowCell>> cells, const DotWeights& weights,
                          std::uint64_t limit) {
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
    if (were_small(reached, limit)) return total;
    return scalar_join_kernel.on<NarrowCell>().dot(cells, weights, limit);
}

#if HWY_ARCH_X86 && HWY_MAX_BYTES >= 32
constexpr std::size_t rows_abreast = 2 * cell_block;
#else
constexpr std::size_t rows_abreast = cell_block;
#endif
using AbreastTag = hn::FixedTag<NarrowCell, rows_abreast>;
using Abreast = hn::Vec<AbreastTag>;
using RowStarts = std::array<const NarrowCell*, rows_abreast>;

/// Lays the rows side by side, each times its weight.
HWY_INLINE void lay_abreast(const RowStarts& rows, std::size_t length, Abreast weights,
                            NarrowCell* to) {
    const AbreastTag d;
    for (std::size_t i = 0; i < length; i += cell_block, to += cell_block * rows_abreast) {
        transpose_eight(
            [&](std::size_t k) HWY_ATTR {
#if HWY_ARCH_X86 && HWY_MAX_BYTES >= 32
                return hn::Combine(d, hn::LoadU(CellTag(), rows[k + cell_block] + i),
                                   hn::LoadU(CellTag(), rows[k] + i));
#else
                return hn::LoadU(d, rows[k] + i);
#endif
            },
            // A cell too large for the sum has to stay so, and not wrap when it is doubled.
            [&](std::size_t k, Abreast cells) HWY_ATTR {
                hn::Store(hn::Mul(hn::Min(cells, hn::Set(d, 0x4000)), weights), d,
                          to + k * rows_abreast);
            });
    }
}

/// Where each cell has to be looked up. Rows of each matrix are laid side by side in a vector, so
/// one lookup of a column serves them all. If the weighted cells are small, a lane of 32 bits holds
/// 128 sums of two products.
inline Total sum_of_cells(By<Colour, const NarrowCell*> matrices, const Lookups& lookups,
                          std::uint64_t limit, std::vector<NarrowCell>& spare) {
    const AbreastTag d;
    const hn::Repartition<std::uint64_t, AbreastTag> d64;
    constexpr std::size_t most_sums = 128;
    NarrowCell* const darks =
        room_for((lookups.strides[dark] + lookups.strides[light]) * rows_abreast, spare);
    NarrowCell* const lights = darks + lookups.strides[dark] * rows_abreast;
    Total total = 0;
    Abreast reached = hn::Zero(d);
    for (std::size_t first = 0; first < lookups.rows.size(); first += rows_abreast) {
        By<Colour, RowStarts> rows;
        std::array<NarrowCell, rows_abreast> weights{};
        for (std::size_t k = 0; k < rows_abreast; ++k) {
            const Lookups::Row& row = lookups.rows[std::min(first + k, lookups.rows.size() - 1)];
            for (const Colour colour : {dark, light})
                rows[colour][k] = matrices[colour] + row.places[colour] * lookups.strides[colour];
            weights[k] = first + k < lookups.rows.size() ? row.weight : 0;
        }
        lay_abreast(rows[dark], lookups.strides[dark], hn::LoadU(d, weights.data()), darks);
        lay_abreast(rows[light], lookups.strides[light], hn::Set(d, 1), lights);
        for (std::size_t doublings = 0; doublings < lookups.columns.size(); ++doublings) {
            auto sums = hn::Zero(d64);
            for (std::span left = lookups.columns[doublings]; !left.empty();) {
                const auto some = left.first(std::min(most_sums, left.size()));
                auto block = hn::Zero(d64);
#pragma GCC unroll 4
                for (const By<Colour, std::uint32_t> column : some) {
                    const Abreast one = hn::Load(d, darks + column[dark] * rows_abreast);
                    const Abreast another = hn::Load(d, lights + column[light] * rows_abreast);
                    reached = hn::Or3(reached, one, another);
                    block = hn::Add(block, products_of(one, another));
                }
                sums = hn::Add(sums, sum_of_halves(block));
                left = left.subspan(some.size());
            }
            total += Total{hn::GetLane(hn::SumOfLanes(d64, sums))} << doublings;
        }
    }
    if (were_small(reached, limit)) return total;
    return scalar_join_kernel.on<NarrowCell>().sum(matrices, lookups, limit, spare);
}

}  // namespace nqueens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
