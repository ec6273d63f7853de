// The sum of products where each cell has to be looked up. Sixteen rows of each matrix are
// transposed, so that they lie side by side in a vector. One lookup of a column then serves all
// sixteen.
#if defined(NQUEENS_SPLIT_LOOKUPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_SPLIT_LOOKUPS_INL
#undef NQUEENS_SPLIT_LOOKUPS_INL
#else
#define NQUEENS_SPLIT_LOOKUPS_INL
#endif

#include <algorithm>
#include <array>

#include "methods/split/join/dot-inl.hpp"
#include "methods/split/join/workspace.hpp"

#if NQUEENS_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace nqueens::split::HWY_NAMESPACE {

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

/// Gives nothing if a weighted cell is 4,096 or more. Below that, a lane of 32 bits holds 128 sums
/// of two products.
inline std::optional<Total> sum_of_small_cells(By<Colour, const NarrowCell*> matrices,
                                               const Lookups& lookups,
                                               std::vector<NarrowCell>& spare) {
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
    return if_cells_were_small(reached, total);
}

}  // namespace nqueens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
