// The keyed join's inner loops. The placements that go with a key, its *candidates*, are gathered
// and bit-sliced: for each bit of the rest, a vector with a bit for each candidate that leaves it
// free. A probe ANDs the slices of its own bits, which tests a vector's worth of pairs an
// instruction, and the few bits left are the *hits*.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "methods/split/join/keyed_join.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::split::HWY_NAMESPACE {

/// Matches one group of probes with up to `most_blocks` blocks of candidates at a time.
template <class Cell>
class Matcher {
  public:
    Matcher(const ProbeGroup& probes, const CellMap<Cell>& map) : probes_(probes), map_(map) {}

    std::uint64_t match(const KeyedTable& table, KeyedWords chunks) {
        const std::size_t block = 32 * hn::Lanes(WordTag());
        const std::size_t words = table.free[1].empty() ? 1 : 2;
        for (auto places = std::span(chunks.words, chunks.size); !places.empty();) {
            const std::size_t size =
                words == 1 ? gather<1>(table, places) : gather<2>(table, places);
            for (std::size_t word = 0; word < words; ++word) {
                for (std::size_t i = 0; i < size; i += block)
                    transpose_bits(&slices_[word * most_blocks * block + i]);
            }
            const std::size_t last = (size - 1) % block + 1;
            switch ((size + block - 1) / block) {
                case 1: scan<1>(last); break;
                case 2: scan<2>(last); break;
                case 3: scan<3>(last); break;
                default: scan<4>(last); break;
            }
        }
        return reached_;
    }

  private:
    static constexpr std::size_t most_blocks = ProbeGroup::second_word / 32;
    static constexpr std::size_t most_lanes = hn::MaxLanes(WordTag());
    /// A tag is a probe's list above this many bits of a candidate's number.
    static constexpr int candidate_bits = 11;
    static constexpr std::size_t hits_at_once = 512;
    static constexpr std::size_t room = hits_at_once + (most_blocks + 1) * most_lanes;

    /// Takes as many chunks off `places` as fit the blocks, and gives the number of candidates.
    template <std::size_t words>
    std::size_t gather(const KeyedTable& table, std::span<const std::uint32_t>& places) {
        const std::size_t most = most_blocks * 32 * hn::Lanes(WordTag());
        const std::array free{table.free[0].data(), table.free[1].data()};
        const std::uint16_t* const list = table.list.data();
        const std::uint32_t* place = places.data();
        const std::uint32_t* const end = place + places.size();
        std::size_t size = 0;
        for (; place != end && size + Chunk::longest <= most; ++place) {
            const std::size_t start = Chunk::start_of(*place), length = Chunk::length_of(*place);
            for (std::size_t word = 0; word < words; ++word) {
                std::memcpy(&slices_[word * most + size], free[word] + start, 4 * Chunk::longest);
            }
            std::memcpy(&lists_[size], list + start, 2 * Chunk::longest);
            size += length;
        }
        places = {place, end};
        return size;
    }

    /// Collects the words that have a hit, each with the tag of its lowest bit. The last block has
    /// `last` candidates. Bit b of lane i is candidate `b * lanes + i`.
    template <std::size_t blocks>
    void scan(std::size_t last) {
        const WordTag d;
        const std::size_t n = hn::Lanes(d);
        const auto lowest = [&](std::size_t bits)
                                HWY_ATTR { return hn::Set(d, low_bits(std::min<int>(bits, 32))); };
        const Words in_last =
            hn::IfThenElse(hn::FirstN(d, last % n), lowest(last / n + 1), lowest(last / n));
        const std::size_t tested = probes_.tested;
        const std::uint8_t* slice = probes_.slices;
        std::size_t words = 0;
        for (const std::uint32_t list : probes_.lists) {
            const auto start = [&](std::size_t b) HWY_ATTR {
                return b + 1 == blocks ? in_last : hn::Set(d, UINT32_MAX);
            };
            Words a0 = start(0), a1 = start(1), a2 = start(2), a3 = start(3);
#pragma GCC unroll 2
            for (const std::uint8_t* const end = slice + tested; slice != end; ++slice) {
                const std::uint32_t* const free = slices_.data() + *slice * n;
                a0 = hn::And(a0, hn::Load(d, free));
                if constexpr (blocks > 1) a1 = hn::And(a1, hn::Load(d, free + 32 * n));
                if constexpr (blocks > 2) a2 = hn::And(a2, hn::Load(d, free + 64 * n));
                if constexpr (blocks > 3) a3 = hn::And(a3, hn::Load(d, free + 96 * n));
            }
            Words any = a0;
            if constexpr (blocks > 1) any = hn::Or(any, a1);
            if constexpr (blocks > 2) any = hn::Or(any, a2);
            if constexpr (blocks > 3) any = hn::Or(any, a3);
            if (probes_.has_few_hits && hn::AllTrue(d, is_zero(any))) continue;

            const Words tags = hn::Set(d, list << candidate_bits);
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
        alignas(64) std::array<std::uint32_t, room> hits;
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
            hn::Store(hn::Add(tags, hn::ShiftLeftSame(bit, lane_bits)), d, &hits[i]);
            kept += store_kept(is_zero(rest), &found_[kept], room, rest, tags);
        }
        Cell* const cells = map_.cells;
        const std::uint32_t* const of_table_list = map_.of_table_list.data();
        const std::uint32_t* const of_probe_list = map_.of_probe_list.data();
        std::uint64_t reached = 0;
        // Prefetching the cells is slower, and the check for overflow costs 2 to 7%.
#pragma GCC unroll 4
        for (std::size_t i = 0; i < words; ++i) {
            Cell& cell = cells[of_probe_list[hits[i] >> candidate_bits] +
                               of_table_list[lists_[hits[i] % (1U << candidate_bits)]]];
            const std::uint64_t count = std::uint64_t{cell} + 1;
            cell = static_cast<Cell>(count);
            reached |= count;
        }
        reached_ |= reached;
        return kept;
    }

    alignas(64) std::array<std::uint32_t, 2 * most_blocks * 32 * most_lanes> slices_;
    std::array<std::uint16_t, most_blocks * 32 * most_lanes> lists_;  ///< By candidate.
    alignas(64) std::array<std::uint32_t, 2 * room> found_;  ///< Words with hits, then their tags.
    const ProbeGroup& probes_;
    const CellMap<Cell>& map_;
    std::uint64_t reached_ = 0;
};

template <class Cell>
std::uint64_t match_group(const KeyedTable& table, KeyedWords chunks, const ProbeGroup& probes,
                          const CellMap<Cell>& map) {
    return Matcher(probes, map).match(table, chunks);
}

}  // namespace nqueens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
