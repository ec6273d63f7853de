// The keyed join's inner loops. A block of candidates is bit-sliced: for each diagonal, a vector
// with a bit for each candidate that leaves it free. A probe ANDs the slices of its own diagonals,
// which tests a vector's worth of pairs an instruction, and the few bits left are the hits.
#if defined(NQUEENS_SPLIT_MATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_SPLIT_MATCH_INL
#undef NQUEENS_SPLIT_MATCH_INL
#else
#define NQUEENS_SPLIT_MATCH_INL
#endif

#include <algorithm>
#include <array>
#include <bit>

#include "methods/split/join/keyed_join.hpp"
#include "simd/words-inl.hpp"

#if NQUEENS_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace nqueens::split::HWY_NAMESPACE {

using namespace nqueens::HWY_NAMESPACE;

inline void filter_candidates(const Candidates& from, int diagonal, Candidates& to) {
    const WordTag d;
    const std::uint32_t* const in = from.words.data();
    std::uint32_t* const out = to.words.data();
    const std::uint32_t* const tested =
        from.field(diagonal < 32 ? Candidates::rising : Candidates::falling);
    const Words bit = hn::Set(d, 1U << diagonal % 32);
    const std::size_t size = from.size, in_room = from.room, out_room = to.room;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size; i += hn::Lanes(d)) {
        kept += store_kept(is_zero(hn::And(hn::LoadU(d, tested + i), bit)), out + kept, out_room,
                           hn::LoadU(d, in + i), hn::LoadU(d, in + in_room + i),
                           hn::LoadU(d, in + 2 * in_room + i));
    }
    to.size = kept;
    // Padding leaves no diagonal free, so it fails every test.
    for (std::size_t i = 0; i < 32; ++i) {
        hn::StoreU(hn::Zero(d), d, out + kept + i * hn::Lanes(d));
        hn::StoreU(hn::Zero(d), d, out + out_room + kept + i * hn::Lanes(d));
    }
}

/// One step of a bit-matrix transposition: `a` trades its upper fields for `b`'s lower ones.
template <int width>
HWY_INLINE void trade_fields(Words& a, Words& b) {
    const Words lower = hn::Set(WordTag(), UINT32_MAX / ((1U << width) + 1));
    const Words difference = hn::And(hn::Xor(hn::ShiftRight<width>(a), b), lower);
    a = hn::Xor(a, hn::ShiftLeft<width>(difference));
    b = hn::Xor(b, difference);
}

/// Transposes, in every lane at once, the 32 by 32 bits of 32 vectors.
inline void transpose_bits(const std::uint32_t* from, std::uint32_t* to) {
    const WordTag d;
    const std::size_t n = hn::Lanes(d);
    for (std::size_t i = 0; i < 8 * n; i += n) {
        Words a = hn::LoadU(d, from + i), b = hn::LoadU(d, from + i + 8 * n);
        Words c = hn::LoadU(d, from + i + 16 * n), e = hn::LoadU(d, from + i + 24 * n);
        trade_fields<16>(a, c), trade_fields<16>(b, e);
        trade_fields<8>(a, b), trade_fields<8>(c, e);
        hn::Store(a, d, to + i), hn::Store(b, d, to + i + 8 * n);
        hn::Store(c, d, to + i + 16 * n), hn::Store(e, d, to + i + 24 * n);
    }
    for (std::uint32_t* at = to; at < to + 32 * n; at += 8 * n) {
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

/// Matches one group of probes with up to `most_blocks` blocks of candidates at a time.
template <class Cell>
class Matcher {
  public:
    Matcher(const ProbeGroup& probes, CellRows<Cell> cells) : probes_(probes), cells_(cells) {}

    std::uint64_t match(const Candidates& table) {
        const std::size_t block = 32 * hn::Lanes(WordTag());
        for (std::size_t first = 0; first < table.size; first += most_blocks * block) {
            const std::size_t blocks =
                std::min(most_blocks, (table.size - first + block - 1) / block);
            for (std::size_t b = 0; b < blocks; ++b) {
                const std::size_t from = first + b * block;
                transpose_bits(table.field(Candidates::rising) + from, &slices_[2 * b * block]);
                transpose_bits(table.field(Candidates::falling) + from,
                               &slices_[(2 * b + 1) * block]);
            }
            positions_ = table.field(Candidates::position) + first;
            switch (blocks) {
                case 1: scan<1>(); break;
                case 2: scan<2>(); break;
                case 3: scan<3>(); break;
                default: scan<4>(); break;
            }
        }
        return reached_;
    }

  private:
    static constexpr std::size_t most_blocks = 4;
    static constexpr std::size_t most_lanes = hn::MaxLanes(WordTag());
    /// A tag is a row of cells above this many bits of a candidate's number.
    static constexpr int candidate_bits = 11;
    static constexpr std::size_t hits_at_once = 512;
    static constexpr std::size_t room = hits_at_once + (most_blocks + 1) * most_lanes;

    /// Collects the words that have a hit, each with the tag of its lowest bit.
    template <std::size_t blocks>
    void scan() {
        const WordTag d;
        const std::size_t n = hn::Lanes(d);
        const std::size_t tested = probes_.tested;
        const std::uint8_t* diagonal = probes_.diagonals;
        std::size_t words = 0;
        for (const std::uint32_t row : probes_.rows) {
            const auto slice = [&](std::size_t b) HWY_ATTR {
                return hn::Load(d, slices_.data() + std::size_t{*diagonal} * (n / 4) + b * 64 * n);
            };
            Words a0 = hn::Set(d, UINT32_MAX), a1 = a0, a2 = a0, a3 = a0;
#pragma GCC unroll 4
            for (const std::uint8_t* const end = diagonal + tested; diagonal != end; ++diagonal) {
                a0 = hn::And(a0, slice(0));
                if constexpr (blocks > 1) a1 = hn::And(a1, slice(1));
                if constexpr (blocks > 2) a2 = hn::And(a2, slice(2));
                if constexpr (blocks > 3) a3 = hn::And(a3, slice(3));
            }

            const Words tags = hn::Set(d, row << candidate_bits);
            const auto collect = [&](Words alive, std::size_t b) HWY_ATTR {
                std::size_t kept = 0;
                const Words lanes = numbers_of_kept(is_zero(alive), kept);
                hn::StoreU(lanes_numbered(lanes, alive), d, &found_[words]);
                hn::StoreU(hn::Add(lanes, hn::Add(tags, hn::Set(d, b * 32 * n))), d,
                           &found_[room + words]);
                words += kept;
            };
            collect(a0, 0);
            if constexpr (blocks > 1) collect(a1, 1);
            if constexpr (blocks > 2) collect(a2, 2);
            if constexpr (blocks > 3) collect(a3, 3);
            if (words >= hits_at_once) {
                while (words >= hits_at_once / 2) words = count_lowest_hits(words);
            }
        }
        while (words > 0) words = count_lowest_hits(words);
    }

    /// Counts the lowest hit of each collected word, and keeps the words that have more.
    HWY_NOINLINE std::size_t count_lowest_hits(std::size_t words) {
        const WordTag d;
        const hn::RebindToSigned<WordTag> di;
        const hn::RebindToFloat<WordTag> df;
        const int lane_bits = std::countr_zero(hn::Lanes(d));
        hn::StoreU(hn::Zero(d), d, &found_[words]);
        alignas(64) std::array<std::uint32_t, room> rows, candidates;
        std::size_t kept = 0;
        for (std::size_t i = 0; i < words; i += hn::Lanes(d)) {
            const Words alive = hn::LoadU(d, &found_[i]);
            const Words tags = hn::LoadU(d, &found_[room + i]);
            const Words rest = hn::And(alive, hn::Sub(alive, hn::Set(d, 1)));
            // A single bit's number is the exponent of its value as a float, less 127.
            const Words as_float =
                hn::BitCast(d, hn::ConvertTo(df, hn::BitCast(di, hn::Xor(alive, rest))));
            const Words bit =
                hn::And(hn::Add(hn::ShiftRight<23>(as_float), hn::Set(d, 1)), hn::Set(d, 31));
            const Words word = hn::And(tags, hn::Set(d, (1U << candidate_bits) - 1));
            hn::Store(hn::Add(word, hn::ShiftLeftSame(bit, lane_bits)), d, &candidates[i]);
            hn::Store(hn::Mul(hn::ShiftRight<candidate_bits>(tags), hn::Set(d, cells_.stride)), d,
                      &rows[i]);
            kept += store_kept(is_zero(rest), &found_[kept], room, rest, tags);
        }
        Cell* const cells = cells_.cells;
        const std::uint32_t* const positions = positions_;
        std::uint64_t reached = 0;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < words; ++i) {
            Cell& cell = cells[rows[i] + positions[candidates[i]]];
            const std::uint64_t count = std::uint64_t{cell} + 1;
            cell = static_cast<Cell>(count);
            reached |= count;
        }
        reached_ |= reached;
        return kept;
    }

    alignas(64) std::array<std::uint32_t, most_blocks * 64 * most_lanes> slices_;
    alignas(64) std::array<std::uint32_t, 2 * room> found_;  ///< Words with hits, then their tags.
    const ProbeGroup& probes_;
    CellRows<Cell> cells_;
    const std::uint32_t* positions_ = nullptr;
    std::uint64_t reached_ = 0;
};

}  // namespace nqueens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
