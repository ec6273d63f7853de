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

/// Packs the lanes that are not `dropped` and gives their number. The first field goes to `to`,
/// and each next one `stride` words further. Whole vectors are written.
template <class... Fields>
HWY_INLINE std::size_t store_kept(WordMask dropped, std::uint32_t* to, std::size_t stride,
                                  Fields... fields) {
    const WordTag d;
#if HWY_MAX_BYTES > 32
    const WordMask kept = hn::Not(dropped);
    ((hn::StoreU(hn::Compress(fields, kept), d, to), to += stride), ...);
    return hn::CountTrue(d, kept);
#else
    // Highway 1.0.3's Compress copies its table on every call under g++, at ten times the cost.
    std::uint8_t bits[8];
    hn::StoreMaskBits(d, dropped, bits);
    const auto order = hn::IndicesFromVec(
        d, hn::LoadU(d, kept_lanes[bits[0] | (0xFF << hn::Lanes(d) & 0xFF)].data()));
    ((hn::StoreU(hn::TableLookupLanes(fields, order), d, to), to += stride), ...);
    return hn::Lanes(d) - hwy::PopCount(bits[0]);
#endif
}

}  // namespace nqueens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
