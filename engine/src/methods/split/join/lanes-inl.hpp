// The lane join's inner loops. For each two rows of the probes, the AND of their queens' slices is
// tabulated for every two columns. A probe is then one load for each two of its queens.

#include <algorithm>
#include <array>
#include <bit>

#include "methods/split/join/lane_join.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::split::HWY_NAMESPACE {

using ByteTag = hn::Repartition<std::uint8_t, WordTag>;
using Bytes = hn::Vec<ByteTag>;

/// Counts with one or two vectors of a block. Two share the work of decoding a probe: one at
/// a time is 15% slower, and four gain 2%. Carry-save adders gain nothing.
template <std::size_t vectors>
class LaneCounter {
  public:
    LaneCounter(const LaneScan& scan, std::size_t first_vector)
        : scan_(scan),
          slices_(scan.slices + first_vector * vector_bytes()),
          row_of_lane_(scan.row_of_lane + first_vector * hn::Lanes(ByteTag())) {}

    void count() {
        tabulate();
        switch ((std::popcount(scan_.rows) + 1) / 2) {
            case 1: return count_sets<1>();
            case 2: return count_sets<2>();
            case 3: return count_sets<3>();
            default: return count_sets<4>();
        }
    }

  private:
    static constexpr std::size_t most_entry_size = vectors * hn::MaxLanes(ByteTag());
    static constexpr std::size_t most_width = 16;
    static constexpr std::size_t step = LaneScan::step;
    /// So that a lane's counts fill a cache line of cells.
    static constexpr std::size_t sets_at_once = 2 * step;

    [[nodiscard]] std::size_t vector_bytes() const {
        return 2 * scan_.board.board_size() * hn::Lanes(ByteTag());
    }

    /// Writes an entry for each square of a row: what survives a queen there. Gives the columns in
    /// which a queen avoids the key.
    HWY_INLINE Lines tabulate_row(int row, std::uint8_t* entry) const {
        const ByteTag d;
        const std::size_t n = hn::Lanes(d), stride = vector_bytes();
        const std::uint8_t* rising = slices_ + scan_.board.rising_of(row, 0) * n;
        const std::uint8_t* falling = slices_ + stride / 2 + scan_.board.falling_of(row, 0) * n;
        Diagonals on_rising = scan_.key >> scan_.board.rising_of(row, 0);
        Diagonals on_falling = scan_.key << (31 - scan_.board.falling_of(row, 0));
        Lines open = 0;
        for (int column = 0, width = scan_.board.width(); column < width; ++column) {
            for (std::size_t i = 0; i < vectors * stride; i += stride, entry += n)
                hn::Store(hn::And(hn::LoadU(d, rising + i), hn::LoadU(d, falling + i)), d, entry);
            open |= (~on_falling >> 63) << column;
            rising += n, falling -= n, on_falling <<= 1;
        }
        return open & ~on_rising;
    }

    /// Fills only those entries that a probe can name.
    HWY_NOINLINE void tabulate() {
        const ByteTag d;
        const std::size_t n = hn::Lanes(d), size = vectors * n, width = scan_.board.width();
        alignas(64) std::array<std::uint8_t, most_width * most_entry_size> uppers, lowers;
        std::uint8_t* entries = entries_.data();
        for (Lines rows = scan_.rows; rows != 0; rows &= rows - 1) {
            const int upper_row = std::countr_zero(rows);
            rows &= rows - 1;
            const Lines open_above = tabulate_row(upper_row, rows == 0 ? entries : uppers.data());
            if (rows == 0) return;
            const int apart = std::countr_zero(rows) - upper_row;
            for (Lines below = tabulate_row(upper_row + apart, lowers.data()); below != 0;
                 below &= below - 1) {
                const std::size_t lower = std::countr_zero(below) * size;
                const Bytes first = hn::Load(d, &lowers[lower]);
                const Bytes last = hn::Load(d, &lowers[lower + size - n]);
                const Lines queen = below & -below;
                for (Lines above = open_above & ~(queen | queen << apart | queen >> apart);
                     above != 0; above &= above - 1) {
                    const std::size_t upper = std::countr_zero(above) * size;
                    std::uint8_t* const entry = entries + lower * width + upper;
                    hn::Store(hn::And(first, hn::Load(d, &uppers[upper])), d, entry);
                    if constexpr (vectors > 1)
                        hn::Store(hn::And(last, hn::Load(d, &uppers[upper + n])), d, entry + n);
                }
            }
            entries += width * width * size;
        }
    }

    template <std::size_t pairs>
    HWY_NOINLINE void count_sets() {
        const ByteTag d;
        const std::size_t n = hn::Lanes(d), size = vectors * n;
        const std::size_t pair_size = size * scan_.board.width() * scan_.board.width();
        std::array<const std::uint8_t*, pairs> of_pair{};
        for (std::size_t i = 0; i < pairs; ++i) of_pair[i] = entries_.data() + i * pair_size;
        const auto partners = [&](const std::uint32_t* probe, std::size_t vector) HWY_ATTR {
            const auto entry = [&](std::size_t pair) HWY_ATTR {
                // Loads are what limits this loop, so the bytes are taken from one word.
                const std::size_t index = *probe >> 8 * pair & 0xFF;
                return hn::Load(d, of_pair[pair] + index * size + vector * n);
            };
            Bytes alive = entry(0);
            for (std::size_t pair = 1; pair < pairs; ++pair) alive = hn::And(alive, entry(pair));
            return hn::PopulationCount(alive);
        };

        const std::uint32_t* probe = scan_.probes;
        for (std::size_t first_set = 0; first_set < scan_.sets; first_set += sets_at_once) {
            const std::size_t sets = std::min(sets_at_once, scan_.sets - first_set);
            for (std::size_t set = 0; set < sets; ++set, ++probe) {
                const std::uint32_t* one = probe;
                Bytes first = hn::Zero(d), last = first;
                for (; *probe != LaneProbes::end_of_set; ++probe) {
                    first = hn::SaturatedAdd(first, partners(probe, 0));
                    if constexpr (vectors > 1) last = hn::SaturatedAdd(last, partners(probe, 1));
                }
                std::uint8_t* const counts = &counts_[set * size];
                // Where a count may have outgrown its byte, each probe is added alone.
                if (HWY_UNLIKELY(!hn::AllFalse(d, hn::Eq(hn::Max(first, last), hn::Set(d, 255))))) {
                    for (; one != probe; ++one) {
                        for (std::size_t i = 0; i < vectors; ++i)
                            hn::Store(partners(one, i), d, counts + i * n);
                        add_one_set(counts, first_set + set);
                    }
                    first = last = hn::Zero(d);
                }
                hn::Store(first, d, counts);
                if constexpr (vectors > 1) hn::Store(last, d, counts + n);
            }
            for (std::size_t i = sets * size; i < round_up(sets, step) * size; i += n)
                hn::Store(hn::Zero(d), d, &counts_[i]);
            sets > step ? add_sets<2>(first_set) : add_sets<1>(first_set);
        }
    }

    HWY_NOINLINE void add_one_set(const std::uint8_t* counts, std::size_t set) const {
        for (std::size_t lane = 0; lane < vectors * hn::Lanes(ByteTag()); ++lane) {
            NarrowCell& cell = scan_.cells[row_of_lane_[lane] + set];
            cell = std::min(cell + counts[lane], UINT16_MAX);
        }
    }

    /// Transposes the counts of 16 sets, in squares of 16 by 16 bytes that lie side by side.
    static HWY_INLINE void transpose_counts(const std::uint8_t* from, std::uint8_t* to) {
        const ByteTag d;
        const hn::Repartition<std::uint16_t, ByteTag> d16;
        const std::size_t n = hn::Lanes(d);
        for (const bool is_upper : {false, true}) {
            const auto two_sets = [&](std::size_t k) HWY_ATTR {
                Bytes lower = hn::Load(d, from + 2 * k * vectors * n);
                Bytes upper = hn::Load(d, from + (2 * k + 1) * vectors * n);
                riffle(lower, upper);
                return hn::BitCast(d16, is_upper ? upper : lower);
            };
            transpose_eight(two_sets, [&](std::size_t k, auto lane) HWY_ATTR {
                hn::Store(hn::BitCast(d, lane), d, to + (is_upper ? 8 + k : k) * n);
            });
        }
    }

    /// The counts lie set by set, and a row of cells takes those of one lane.
    template <std::size_t steps>
    HWY_NOINLINE void add_sets(std::size_t first_set) {
        const hn::CappedTag<NarrowCell, step> d;
        const hn::Rebind<std::uint8_t, decltype(d)> d8;
        const std::size_t n = hn::Lanes(ByteTag());
        NarrowCell* const cells = scan_.cells + first_set;
        alignas(64) std::array<std::uint8_t, sets_at_once * hn::MaxLanes(ByteTag())> by_lane;
        for (std::size_t first = 0; first < vectors * n; first += n) {
            for (std::size_t i = 0; i < steps * step; i += step)
                transpose_counts(&counts_[i * vectors * n + first], &by_lane[i * n]);
            const std::uint32_t* const row_of_lane = row_of_lane_ + first;
            for (std::size_t k = 0; k < step; ++k) {
                for (std::size_t square = 0; square < n; square += step) {
                    NarrowCell* const row = cells + row_of_lane[square + k];
                    for (std::size_t i = 0; i < steps * step; i += hn::Lanes(d)) {
                        const auto counts =
                            hn::LoadU(d8, &by_lane[(i - i % step + k) * n + square + i % step]);
                        hn::StoreU(
                            hn::SaturatedAdd(hn::LoadU(d, row + i), hn::PromoteTo(d, counts)), d,
                            row + i);
                    }
                }
            }
        }
    }

    const LaneScan& scan_;
    const std::uint8_t* slices_;
    const std::uint32_t* row_of_lane_;
    /// For each set and lane.
    alignas(64) std::array<std::uint8_t, sets_at_once * most_entry_size> counts_;
    alignas(64) std::array<std::uint8_t, LaneProbes::most_queens / 2 * most_width * most_width *
                                             most_entry_size> entries_;
};

inline void count_block(const LaneScan& scan) {
    for (std::size_t vector = 0; vector + 1 < scan.vectors; vector += 2)
        LaneCounter<2>(scan, vector).count();
    if (scan.vectors % 2 == 1) LaneCounter<1>(scan, scan.vectors - 1).count();
}

}  // namespace nqueens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
