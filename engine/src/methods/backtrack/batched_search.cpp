// A recursive search spends its time on mispredicted branches. This one keeps a batch of open
// nodes for each row, and sweeps them a vector at a time: each node tries its lowest candidate, and
// the children that leave a square in each of the next three rows are packed into the next row's
// batch. No branch looks at a node.

#include "simd/targets.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <optional>
#include <span>

#include "base/stop.hpp"
#include "methods/backtrack/search.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/backtrack/batched_search.cpp"
#include <hwy/foreach_target.h>

#include "simd/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::backtrack::HWY_NAMESPACE {

#if NQUEENS_VECTOR_TARGET
using namespace nqueens::HWY_NAMESPACE;

/// Half of this is 5% slower at N = 17, and twice this gains nothing from N = 19 up.
constexpr std::size_t batch = 512;
/// A level is swept once it holds half a batch, and one sweep adds at most a batch to it.
constexpr std::size_t room = batch + batch / 2 + 32;
/// The rows that the last sweep settles in registers, its own among them. Four are 11% slower.
constexpr int last_rows = 3;

/// The open nodes of one row, a field to an array. Attacks are as that row sees them, and
/// `untried` holds the candidates that a node has left there.
template <class Lane>
struct Level {
    enum Field : std::size_t { columns = 0, rising = room, falling = 2 * room, untried = 3 * room };

    alignas(64) std::array<Lane, 4 * room> fields;
    std::size_t size;
};

/// `Tag` is a vector whose lanes are wide enough for the allowed columns.
template <class Tag>
class BatchedSearch {
    using Lane = hn::TFromD<Tag>;
    using Masks = hn::Vec<Tag>;
    using Nodes = Level<Lane>;

  public:
    BatchedSearch(const OpenRows& rows, const std::stop_token& stop)
        : rows_(rows), stop_(stop), levels_(std::make_unique_for_overwrite<Nodes[]>(rows.count)) {
        for (int row = 0; row < rows.count; ++row) levels_[row].size = 0;
        Nodes& root = levels_[0];
        root.fields[Nodes::columns] = root.fields[Nodes::rising] = root.fields[Nodes::falling] = 0;
        root.fields[Nodes::untried] = rows.allowed[0];
        root.size = 1;
    }

    Total run() {
        for (int row = 0; row <= rows_.count - last_rows; ++row) work_down(row, 0);
        return found_;
    }

  private:
    static HWY_INLINE Masks lowest_bit(Masks v) { return hn::And(v, hn::Sub(hn::Zero(Tag()), v)); }

    /// The squares among `allowed` that are open `gap` rows below the given attacks.
    static HWY_INLINE Masks open_below(Masks allowed, int gap, Masks columns, Masks rising,
                                       Masks falling) {
        return hn::AndNot(
            hn::Or3(columns, hn::ShiftRightSame(rising, gap), hn::ShiftLeftSame(falling, gap)),
            allowed);
    }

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
        const Tag d;
        Lane* const here = levels_[row].fields.data();
        Lane* const below = levels_[row + 1].fields.data();
        const std::size_t end = levels_[row].size;
        std::size_t kept = end - std::min(end, batch);
        std::size_t born = levels_[row + 1].size;
        std::size_t found = 0;
        hn::StoreU(hn::Zero(d), d, here + Nodes::untried + end);

        const int gap = rows_.gap[row];
        const int second_gap = rows_.gap[row + 1];
        const int third_gap = rows_.gap[row + 2];
        const Masks first_allowed = hn::Set(d, rows_.allowed[row + 1]);
        const Masks second_allowed = hn::Set(d, rows_.allowed[row + 2]);
        const Masks third_allowed = hn::Set(d, is_last ? 0 : rows_.allowed[row + 3]);

        for (std::size_t i = kept; i < end; i += hn::Lanes(d)) {
            const Masks columns = hn::LoadU(d, here + Nodes::columns + i);
            const Masks rising = hn::LoadU(d, here + Nodes::rising + i);
            const Masks falling = hn::LoadU(d, here + Nodes::falling + i);
            const Masks untried = hn::LoadU(d, here + Nodes::untried + i);
            // Trying two candidates in one visit is 3 to 5% slower.
            const Masks queen = lowest_bit(untried);

            const Masks c = hn::Or(columns, queen);
            const Masks r = hn::ShiftRightSame(hn::Or(rising, queen), gap);
            const Masks f = hn::ShiftLeftSame(hn::Or(falling, queen), gap);
            const Masks first = hn::AndNot(hn::Or3(c, r, f), first_allowed);
            const Masks second = open_below(second_allowed, second_gap, c, r, f);

            if constexpr (is_last) {
                // Two columns are left, so `first` has at most two squares.
                const auto finishes = [&](Masks q) HWY_ATTR {
                    const Masks last = open_below(second, second_gap, q, q, q);
                    return hn::Lanes(d) -
                           hn::CountTrue(d, is_zero(hn::Min(hn::Min(q, queen), last)));
                };
                found += finishes(lowest_bit(first)) + finishes(hn::Xor(first, lowest_bit(first)));
            } else {
                // Looking four or five rows ahead costs more than it prunes.
                const Masks third =
                    open_below(third_allowed, third_gap, c, hn::ShiftRightSame(r, second_gap),
                               hn::ShiftLeftSame(f, second_gap));
                const auto dead = is_zero(hn::Min(hn::Min(first, second), hn::Min(third, queen)));
                born += store_kept(dead, below + born, room, c, r, f, first);
            }
            const Masks rest = hn::Xor(untried, queen);
            kept += store_kept(is_zero(rest), here + kept, room, columns, rising, falling, rest);
        }
        levels_[row].size = kept;
        levels_[row + 1].size = born;
        found_ += found;
    }

    const OpenRows& rows_;
    const std::stop_token& stop_;
    std::unique_ptr<Nodes[]> levels_;
    Total found_ = 0;
};

/// `rows` moved to the lowest columns, if they then fit lanes of 16 bits. Placing the second
/// column's queen first would make N = 19 fit, but is 10 to 20% slower.
inline std::optional<OpenRows> narrowed(OpenRows rows) {
    const std::span allowed = std::span(rows.allowed).first(rows.count);
    Mask columns = 0;
    for (const Mask row : allowed) columns |= row;
    const int unused = columns == 0 ? 0 : std::countr_zero(columns);
    if (columns >> unused > UINT16_MAX || std::ranges::max(rows.gap) >= 16) return std::nullopt;
    for (Mask& row : allowed) row >>= unused;
    return rows;
}
#endif

Total search(const OpenRows& rows, const std::stop_token& stop) {
#if NQUEENS_VECTOR_TARGET
    if (rows.count >= last_rows) {
        const std::optional<OpenRows> narrow = narrowed(rows);
        return narrow ? BatchedSearch<NarrowTag>(*narrow, stop).run()
                      : BatchedSearch<WordTag>(rows, stop).run();
    }
#endif
    return scalar_search(rows, stop);
}

}  // namespace nqueens::backtrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::backtrack {

Search search_for(Kernel kernel) {
    return kernel.is_scalar() ? scalar_search : NQUEENS_FOR_KERNEL(search, kernel);
}

}  // namespace nqueens::backtrack
#endif
