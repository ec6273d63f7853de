// Vectors of words, compiled once for each Highway target: hence the toggling guard.
#if defined(NQUEENS_SIMD_WORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_SIMD_WORDS_INL
#undef NQUEENS_SIMD_WORDS_INL
#else
#define NQUEENS_SIMD_WORDS_INL
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

#include "simd/lane_orders.hpp"

#if NQUEENS_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace nqueens::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Buffers are padded for vectors of 512 bits, so wider hardware is used only that far.
using WordTag = hn::CappedTag<std::uint32_t, 16>;
using Words = hn::Vec<WordTag>;
using WordMask = hn::Mask<WordTag>;

template <class Vector>
HWY_INLINE auto is_zero(Vector v) {
    return hn::Eq(v, hn::Zero(hn::DFromV<Vector>()));
}

/// The numbers of the lanes that are not `dropped`, packed. `kept` is set to how many they are.
HWY_INLINE Words numbers_of_kept(WordMask dropped, std::size_t& kept) {
    const WordTag d;
#if HWY_MAX_BYTES > 32
    kept = hn::CountTrue(d, hn::Not(dropped));
    return hn::Compress(hn::Iota(d, 0), hn::Not(dropped));
#else
    // Highway 1.0.3's Compress copies its table on every call under g++, at ten times the cost.
    std::uint8_t bits[8];
    hn::StoreMaskBits(d, dropped, bits);
    kept = hn::Lanes(d) - hwy::PopCount(bits[0]);
    return hn::LoadU(d, kept_lanes[bits[0] | (0xFF << hn::Lanes(d) & 0xFF)].data());
#endif
}

HWY_INLINE Words lanes_numbered(Words numbers, Words of) {
    return hn::TableLookupLanes(of, hn::IndicesFromVec(WordTag(), numbers));
}

/// Packs the lanes that are not `dropped` and gives their number. The first field goes to `to`,
/// and each next one `stride` words further. Whole vectors are written.
template <class... Fields>
HWY_INLINE std::size_t store_kept(WordMask dropped, std::uint32_t* to, std::size_t stride,
                                  Fields... fields) {
    std::size_t kept = 0;
    const Words numbers = numbers_of_kept(dropped, kept);
    ((hn::StoreU(lanes_numbered(numbers, fields), WordTag(), to), to += stride), ...);
    return kept;
}

#if HWY_TARGET == HWY_AVX3_DL
using NarrowTag = hn::ScalableTag<std::uint16_t>;

/// The same for lanes of 16 bits, which only this target packs in one instruction.
template <class... Fields>
HWY_INLINE std::size_t store_kept(hn::Mask<NarrowTag> dropped, std::uint16_t* to,
                                  std::size_t stride, Fields... fields) {
    const auto kept = hn::Not(dropped);
    ((hn::StoreU(hn::Compress(fields, kept), NarrowTag(), to), to += stride), ...);
    return hn::CountTrue(NarrowTag(), kept);
}
#elif HWY_MAX_BYTES > 32
/// Where one instruction packs words, narrower lanes are not worth packing by table.
using NarrowTag = WordTag;
#else
using NarrowTag = hn::ScalableTag<std::uint16_t>;

/// The same for lanes of 16 bits, which can only be shuffled within blocks of eight.
template <class... Fields>
HWY_INLINE std::size_t store_kept(hn::Mask<NarrowTag> dropped, std::uint16_t* to,
                                  std::size_t stride, Fields... fields) {
    const NarrowTag d;
    const hn::Full128<std::uint16_t> block;
    std::uint8_t bits[8];
    hn::StoreMaskBits(d, dropped, bits);
    const auto lower_order = hn::Load(block, kept_byte_pairs[bits[0]].data());
    const std::size_t lower_kept = 8 - hwy::PopCount(bits[0]);
#if HWY_MAX_BYTES == 32
    const auto order =
        hn::Combine(d, hn::Load(block, kept_byte_pairs[bits[1]].data()), lower_order);
    const auto store = [&](hn::Vec<NarrowTag> packed) HWY_ATTR {
        hn::StoreU(hn::LowerHalf(block, packed), block, to);
        hn::StoreU(hn::UpperHalf(block, packed), block, to + lower_kept);
    };
    ((store(hn::TableLookupBytes(fields, order)), to += stride), ...);
    return lower_kept + 8 - hwy::PopCount(bits[1]);
#else
    ((hn::StoreU(hn::TableLookupBytes(fields, lower_order), d, to), to += stride), ...);
    return lower_kept;
#endif
}
#endif

}  // namespace nqueens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
