// Vectors of 32-bit words, compiled once for each Highway target: hence the toggling guard.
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

HWY_INLINE WordMask is_zero(Words v) { return hn::Eq(v, hn::Zero(WordTag())); }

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

}  // namespace nqueens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
