// What both joins do with vectors: dropping what clashes with a key, transposing, and *slicing*
// placements, which turns a word for each placement into a vector for each diagonal.

#include <array>
#include <cstring>
#include <span>

#include "methods/split/join/lists.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::split::HWY_NAMESPACE {

using namespace nqueens::HWY_NAMESPACE;

inline std::size_t filter_words(KeyedWords from, std::uint32_t diagonals, std::uint32_t* to,
                                std::size_t room) {
    const WordTag d;
    const Words used = hn::Set(d, diagonals);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < from.size; i += hn::Lanes(d)) {
        const Words keys = hn::LoadU(d, from.keys + i);
        kept += store_kept(hn::Not(is_zero(hn::And(keys, used))), to + kept, room, keys,
                           hn::LoadU(d, from.words + i));
    }
    return kept;
}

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

/// One step of a bit-matrix transposition: `a` trades its upper fields for `b`'s lower ones.
template <int width>
HWY_INLINE void trade_fields(Words& a, Words& b) {
    const Words lower = hn::Set(WordTag(), UINT32_MAX / ((1U << width) + 1));
    const Words a_lower = hn::Or(hn::And(lower, a), hn::AndNot(lower, hn::ShiftLeft<width>(b)));
    b = hn::Or(hn::And(lower, hn::ShiftRight<width>(a)), hn::AndNot(lower, b));
    a = a_lower;
}

/// Transposes, in every lane at once, the 32 by 32 bits of 32 vectors.
inline void transpose_bits(std::uint32_t* words) {
    const WordTag d;
    const std::size_t n = hn::Lanes(d);
    for (std::size_t i = 0; i < 8 * n; i += n) {
        Words a = hn::Load(d, words + i), b = hn::Load(d, words + i + 8 * n);
        Words c = hn::Load(d, words + i + 16 * n), e = hn::Load(d, words + i + 24 * n);
        trade_fields<16>(a, c), trade_fields<16>(b, e);
        trade_fields<8>(a, b), trade_fields<8>(c, e);
        hn::Store(a, d, words + i), hn::Store(b, d, words + i + 8 * n);
        hn::Store(c, d, words + i + 16 * n), hn::Store(e, d, words + i + 24 * n);
    }
    for (std::uint32_t* at = words; at < words + 32 * n; at += 8 * n) {
        const auto load = [&](std::size_t i) HWY_ATTR { return hn::Load(d, at + i * n); };
        Words v0 = load(0), v1 = load(1), v2 = load(2), v3 = load(3);
        Words v4 = load(4), v5 = load(5), v6 = load(6), v7 = load(7);
        trade_fields<4>(v0, v4), trade_fields<4>(v1, v5), trade_fields<4>(v2, v6),
            trade_fields<4>(v3, v7);
        trade_fields<2>(v0, v2), trade_fields<2>(v1, v3), trade_fields<2>(v4, v6),
            trade_fields<2>(v5, v7);
        trade_fields<1>(v0, v1), trade_fields<1>(v2, v3), trade_fields<1>(v4, v5),
            trade_fields<1>(v6, v7);
        const auto store = [&](std::size_t i, Words v) HWY_ATTR { hn::Store(v, d, at + i * n); };
        store(0, v0), store(1, v1), store(2, v2), store(3, v3);
        store(4, v4), store(5, v5), store(6, v6), store(7, v7);
    }
}

/// Writes the slices of a LaneTable, from eight placements for each lane.
inline void slice_lanes(std::span<const Diagonals> slots, int board_size, std::uint8_t* slices) {
    const std::size_t n = hn::Lanes(WordTag()), bytes = 4 * n * board_size;
    alignas(64) std::array<std::uint32_t, 2 * 32 * hn::MaxLanes(WordTag())> words;
    for (std::size_t first = 0; first < slots.size(); first += 32 * n) {
        for (std::size_t lane = 0; lane < n; ++lane) {
            for (std::size_t bit = 0; bit < 32; ++bit) {
                const Diagonals free = ~slots[first + 32 * lane + bit];
                words[bit * n + lane] = free;
                words[(32 + bit) * n + lane] = free >> 32;
            }
        }
        for (std::size_t half = 0; half < 2; ++half, slices += bytes) {
            transpose_bits(&words[32 * n * half]);
            std::memcpy(slices, &words[32 * n * half], bytes);
        }
    }
}

}  // namespace nqueens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
