// The lane join's inner loops. For each two rows of the probes, the AND of their queens' slices is
// tabulated for every two columns. A probe is then two or three loads, whatever its diagonals.
#if defined(NQUEENS_SPLIT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_SPLIT_LANES_INL
#undef NQUEENS_SPLIT_LANES_INL
#else
#define NQUEENS_SPLIT_LANES_INL
#endif

#include <algorithm>
#include <array>
#include <bit>

#include "methods/split/join/cells.hpp"
#include "methods/split/join/lane_join.hpp"
#include "simd/words-inl.hpp"

#if NQUEENS_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace nqueens::split::HWY_NAMESPACE {

using namespace nqueens::HWY_NAMESPACE;

using ByteTag = hn::Repartition<std::uint8_t, WordTag>;
using Bytes = hn::Vec<ByteTag>;

class LaneCounter {
  public:
    LaneCounter(const LaneTable& table, const SubBoard& board, const LaneProbes& probes,
                std::span<const LaneProbes::Run> runs, CellRows<NarrowCell> cells)
        : table_(table), board_(board), probes_(probes), runs_(runs), cells_(cells) {}

    void count() {
        switch ((std::popcount(probes_.rows) + 1) / 2) {
            case 1: return count_all_vectors<1>();
            case 2: return count_all_vectors<2>();
            default: return count_all_vectors<3>();
        }
    }

  private:
    /// The vectors that share an entry, and so a probe's loads of its entries.
    static constexpr std::size_t together = 4;
    static constexpr std::size_t most_entry_size = together * hn::MaxLanes(ByteTag());
    static constexpr std::size_t most_width = 16;

    template <int pairs>
    void count_all_vectors() {
        for (std::size_t vector = 0; vector < table_.vectors(); vector += together) {
            switch (std::min(together, table_.vectors() - vector)) {
                case 1: scan<pairs, 1>(vector); break;
                case 2: scan<pairs, 2>(vector); break;
                case 3: scan<pairs, 3>(vector); break;
                default: scan<pairs, 4>(vector); break;
            }
        }
    }

    /// Writes an entry for each square of a row: what survives a queen there.
    template <std::size_t vectors>
    void tabulate_row(std::size_t vector, int row, std::uint8_t* entry) const {
        const ByteTag d;
        const std::size_t n = hn::Lanes(d);
        const std::size_t stride = 2 * board_.board_size() * n;
        const std::uint8_t* rising = &table_.slices[vector * stride + board_.rising_of(row, 0) * n];
        const std::uint8_t* falling =
            &table_.slices[vector * stride + stride / 2 + board_.falling_of(row, 0) * n];
        for (int left = board_.width(); left > 0;
             --left, rising += n, falling -= n, entry += together * n) {
            for (std::size_t i = 0; i < vectors; ++i) {
                hn::Store(
                    hn::And(hn::LoadU(d, rising + i * stride), hn::LoadU(d, falling + i * stride)),
                    d, entry + i * n);
            }
        }
    }

    /// Fills the entries from consecutive vectors of the table.
    template <std::size_t vectors>
    HWY_NOINLINE void tabulate(std::size_t vector) {
        const ByteTag d;
        const std::size_t size = together * hn::Lanes(d);
        const std::size_t row_size = board_.width() * size;
        alignas(64) std::array<std::uint8_t, most_width * most_entry_size> uppers, lowers;
        std::uint8_t* entry = entries_.data();
        for (Lines rows = probes_.rows; rows != 0; rows &= rows - 1) {
            const int upper_row = std::countr_zero(rows);
            rows &= rows - 1;
            if (rows == 0) return tabulate_row<vectors>(vector, upper_row, entry);
            tabulate_row<vectors>(vector, upper_row, uppers.data());
            tabulate_row<vectors>(vector, std::countr_zero(rows), lowers.data());
            for (std::size_t lower = 0; lower < row_size; lower += size) {
                for (std::size_t upper = 0; upper < row_size; upper += size, entry += size) {
                    for (std::size_t i = 0; i < vectors * hn::Lanes(d); i += hn::Lanes(d)) {
                        hn::Store(hn::And(hn::Load(d, &uppers[upper + i]),
                                          hn::Load(d, &lowers[lower + i])),
                                  d, entry + i);
                    }
                }
            }
        }
    }

    template <int pairs, std::size_t vectors>
    void scan(std::size_t vector) {
        tabulate<vectors>(vector);
        const ByteTag d;
        const std::size_t n = hn::Lanes(d);
        const std::uint16_t* const all_entries = probes_.entries.data();
        const CellRows<NarrowCell> cells = cells_;
        std::array<std::size_t, 2 * vectors> positions{};
        std::copy_n(&table_.first_position[2 * vector], positions.size(), positions.begin());
        for (const LaneProbes::Run run : runs_) {
            const std::uint16_t* probe = all_entries + run.first_entry;
            const auto survivors = [&](std::size_t place) HWY_ATTR {
                const auto entry = [&](int pair) HWY_ATTR {
                    return hn::Load(
                        d, entries_.data() +
                               std::size_t{probe[pair]} * (together * n / LaneProbes::entry_scale) +
                               place * n);
                };
                Bytes alive = entry(0);
                for (int pair = 1; pair < pairs; ++pair) alive = hn::And(alive, entry(pair));
                return hn::PopulationCount(alive);
            };
            Bytes c0 = hn::Zero(d), c1 = c0, c2 = c0, c3 = c0;
            const std::uint16_t* const end = probe + run.probes * pairs;
            do {
                c0 = hn::Add(c0, survivors(0));
                if constexpr (vectors > 1) c1 = hn::Add(c1, survivors(1));
                if constexpr (vectors > 2) c2 = hn::Add(c2, survivors(2));
                if constexpr (vectors > 3) c3 = hn::Add(c3, survivors(3));
            } while ((probe += pairs) != end);
            NarrowCell* const row = cells.row(run.column_set);
            add_to_cells(c0, row + positions[0], row + positions[1]);
            if constexpr (vectors > 1) add_to_cells(c1, row + positions[2], row + positions[3]);
            if constexpr (vectors > 2) add_to_cells(c2, row + positions[4], row + positions[5]);
            if constexpr (vectors > 3) add_to_cells(c3, row + positions[6], row + positions[7]);
        }
    }

    static HWY_INLINE void add_to_cells(Bytes counts, NarrowCell* of_even_lanes,
                                        NarrowCell* of_odd_lanes) {
        const hn::Repartition<NarrowCell, ByteTag> d;
        const auto both = hn::BitCast(d, counts);
        hn::StoreU(hn::SaturatedAdd(hn::LoadU(d, of_even_lanes), hn::And(both, hn::Set(d, 0xFF))),
                   d, of_even_lanes);
        hn::StoreU(hn::SaturatedAdd(hn::LoadU(d, of_odd_lanes), hn::ShiftRight<8>(both)), d,
                   of_odd_lanes);
    }

    alignas(64) std::array<std::uint8_t, LaneProbes::most_queens / 2 * most_width * most_width *
                                             most_entry_size> entries_;
    const LaneTable& table_;
    const SubBoard& board_;
    const LaneProbes& probes_;
    std::span<const LaneProbes::Run> runs_;
    CellRows<NarrowCell> cells_;
};

}  // namespace nqueens::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
