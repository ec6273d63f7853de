// A recursive search spends its time on mispredicted branches. This one keeps a batch of open
// nodes for each row, and sweeps them a vector at a time: each node tries its lowest candidate, and
// the children that survive are packed into the next row's batch. No branch looks at a node.

#include "simd/targets.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include "backtrack/search.hpp"
#include "plan/stop.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backtrack/batched_search.cpp"
#include <hwy/foreach_target.h>

#include "simd/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::backtrack::HWY_NAMESPACE {

#if NQUEENS_VECTOR_TARGET
using namespace nqueens::HWY_NAMESPACE;

constexpr std::size_t batch = 256;
/// A level is swept once it holds half a batch, and one sweep adds at most a batch to it.
constexpr std::size_t room = batch + batch / 2 + 32;
/// The rows that the last sweep settles in registers, its own among them.
constexpr int last_rows = 3;

/// The open nodes of one row, a field to an array. Attacks are as that row sees them, and
/// `untried` holds the candidates that a node has left there.
struct Level {
    enum Field : std::size_t { columns = 0, rising = room, falling = 2 * room, untried = 3 * room };

    alignas(64) std::array<Mask, 4 * room> fields;
    std::size_t size;
};

HWY_INLINE Words lowest_bit(Words v) { return hn::And(v, hn::Sub(hn::Zero(WordTag()), v)); }

/// The squares among `allowed` that are open `gap` rows below the given attacks.
HWY_INLINE Words open_below(Words allowed, Words gap, Words columns, Words rising, Words falling) {
    return hn::AndNot(hn::Or3(columns, hn::Shl(rising, gap), hn::Shr(falling, gap)), allowed);
}

class BatchedSearch {
  public:
    BatchedSearch(const OpenRows& rows, const std::stop_token& stop)
        : rows_(rows), stop_(stop), levels_(std::make_unique_for_overwrite<Level[]>(rows.count)) {
        for (int row = 0; row < rows.count; ++row) levels_[row].size = 0;
        Level& root = levels_[0];
        root.fields[Level::columns] = root.fields[Level::rising] = root.fields[Level::falling] = 0;
        root.fields[Level::untried] = rows.allowed[0];
        root.size = 1;
    }

    Total run() {
        for (int row = 0; row <= rows_.count - last_rows; ++row) work_down(row, 0);
        return found_;
    }

  private:
    /// Sweeps a level until at most `keep` nodes are left. Leaving some keeps the vectors full.
    void work_down(int row, std::size_t keep) {
        throw_if_stopped(stop_);
        while (levels_[row].size > keep) {
            if (row == rows_.count - last_rows) {
                sweep<true>(row);
            } else {
                sweep<false>(row);
                if (levels_[row + 1].size >= batch / 2) work_down(row + 1, batch / 4);
            }
        }
    }

    template <bool is_last>
    void sweep(int row) {
        const WordTag d;
        Mask* const here = levels_[row].fields.data();
        Mask* const below = levels_[row + 1].fields.data();
        const std::size_t end = levels_[row].size;
        std::size_t kept = end - std::min(end, batch);
        std::size_t born = levels_[row + 1].size;
        std::size_t found = 0;
        hn::StoreU(hn::Zero(d), d, here + Level::untried + end);

        const Words gap = hn::Set(d, rows_.gap[row]);
        const Words second_gap = hn::Set(d, rows_.gap[row + 1]);
        const Words first_allowed = hn::Set(d, rows_.allowed[row + 1]);
        const Words second_allowed = hn::Set(d, rows_.allowed[row + 2]);

        for (std::size_t i = kept; i < end; i += hn::Lanes(d)) {
            const Words columns = hn::LoadU(d, here + Level::columns + i);
            const Words rising = hn::LoadU(d, here + Level::rising + i);
            const Words falling = hn::LoadU(d, here + Level::falling + i);
            const Words untried = hn::LoadU(d, here + Level::untried + i);
            const Words queen = lowest_bit(untried);

            const Words c = hn::Or(columns, queen);
            const Words r = hn::Shl(hn::Or(rising, queen), gap);
            const Words f = hn::Shr(hn::Or(falling, queen), gap);
            const Words first = hn::AndNot(hn::Or3(c, r, f), first_allowed);
            const Words second = open_below(second_allowed, second_gap, c, r, f);

            if constexpr (is_last) {
                // Two columns are left, so `first` has at most two squares.
                const auto finishes = [&](Words q) HWY_ATTR {
                    const Words last = open_below(second, second_gap, q, q, q);
                    return hn::Lanes(d) -
                           hn::CountTrue(d, is_zero(hn::Min(hn::Min(q, queen), last)));
                };
                found += finishes(lowest_bit(first)) + finishes(hn::Xor(first, lowest_bit(first)));
            } else {
                const WordMask dead = is_zero(hn::Min(hn::Min(first, second), queen));
                born += store_kept(dead, below + born, room, c, r, f, first);
            }
            const Words rest = hn::Xor(untried, queen);
            kept += store_kept(is_zero(rest), here + kept, room, columns, rising, falling, rest);
        }
        levels_[row].size = kept;
        levels_[row + 1].size = born;
        found_ += found;
    }

    const OpenRows& rows_;
    const std::stop_token& stop_;
    std::unique_ptr<Level[]> levels_;
    Total found_ = 0;
};
#endif

Total search(const OpenRows& rows, const std::stop_token& stop) {
#if NQUEENS_VECTOR_TARGET
    if (rows.count >= last_rows) return BatchedSearch(rows, stop).run();
#endif
    return scalar_search(rows, stop);
}

}  // namespace nqueens::backtrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::backtrack {

HWY_EXPORT(search);

Search search_for(Kernel kernel) {
    return kernel.is_scalar() ? scalar_search : NQUEENS_FOR_KERNEL(search, kernel);
}

}  // namespace nqueens::backtrack
#endif
