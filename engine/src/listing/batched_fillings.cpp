// The vector search behind a listing. Like the backtracker's, it keeps a batch of open nodes for
// each row and sweeps them a vector at a time: each node tries its lowest move, and the children
// that have a future are packed into the next row's batch. No branch looks at a node.
//
// A listing must also know how each solution was reached. Carrying the whole path would double
// the packing, which is most of the work, so a node carries only its parent's place in the batch
// above. A batch is searched to the bottom before it is replaced, so those places stay valid.

#include "simd/targets.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>

#include "base/stop.hpp"
#include "listing/prefixes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "listing/batched_fillings.cpp"
#include <hwy/foreach_target.h>

#include "simd/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::listing::HWY_NAMESPACE {

#if NQUEENS_VECTOR_TARGET
using namespace nqueens::HWY_NAMESPACE;

constexpr std::size_t batch = 1024;
/// A level is searched once it holds a batch, and one sweep adds at most a batch and a vector.
constexpr std::size_t room = 2 * batch + 32;
/// How many rows a child must leave a square in. Looking further costs as much as it saves.
constexpr int rows_ahead = 4;

/// The nodes of one row. Attacks are as that row sees them.
template <class Lane>
struct Level {
    /// A node's `tag` is its parent's place until the level is searched, and then its own.
    enum Field : std::size_t {
        columns = 0,
        rising = room,
        falling = 2 * room,
        untried = 3 * room,
        tag = 4 * room,
    };

    /// The nodes that have moves left, a field to an array. Sweeps move them about.
    alignas(64) std::array<Lane, 5 * room> fields;
    std::size_t size;
    /// Every node's columns and parent, by its place before the first sweep.
    std::array<Lane, room> taken;
    std::array<Lane, room> parent;
};

/// `Tag` is a vector whose lanes are wide enough for the free columns.
template <class Tag>
class FillingSearch {
    using Lane = hn::TFromD<Tag>;
    using Masks = hn::Vec<Tag>;
    using Nodes = Level<Lane>;

  public:
    FillingSearch(const FreeRows& rows, std::vector<Filling>& found, const std::stop_token& stop)
        : rows_(rows),
          found_(found),
          stop_(stop),
          levels_(std::make_unique_for_overwrite<Nodes[]>(rows.count)) {}

    void run() {
        Nodes& root = levels_[0];
        for (std::size_t at = 0; at < root.fields.size(); at += room) root.fields[at] = 0;
        root.fields[Nodes::untried] = rows_.open[0];
        root.size = 1;
        search(0);
    }

  private:
    static HWY_INLINE Masks without_lowest_bit(Masks v) {
        return hn::And(v, hn::Sub(v, hn::Set(Tag(), 1)));
    }

    /// What these lines attack `distance` rows further down.
    static HWY_INLINE Masks attacks(Masks columns, Masks rising, Masks falling, int distance) {
        return hn::Or3(columns, hn::ShiftRightSame(rising, distance),
                       hn::ShiftLeftSame(falling, distance));
    }

    void search(int depth) {
        const Tag d;
        Nodes& here = levels_[depth];
        std::copy_n(&here.fields[Nodes::columns], here.size, here.taken.data());
        std::copy_n(&here.fields[Nodes::tag], here.size, here.parent.data());
        if (depth == rows_.count - 1) return trace_back();
        throw_if_stopped(stop_);
        for (std::size_t i = 0; i < here.size; i += hn::Lanes(d)) {
            hn::Store(hn::Add(hn::Iota(d, 0), hn::Set(d, i)), d, &here.fields[Nodes::tag + i]);
        }
        Nodes& below = levels_[depth + 1];
        while (here.size > 0) {
            below.size = 0;
            while (here.size > 0 && below.size < batch) sweep(depth);
            if (below.size > 0) search(depth + 1);
        }
    }

    /// Plays one move of each of the level's last nodes, up to a batch of them.
    void sweep(int depth) {
        const Tag d;
        Lane* const here = levels_[depth].fields.data();
        Lane* const below = levels_[depth + 1].fields.data();
        const std::size_t end = levels_[depth].size;
        std::size_t kept = end - std::min(end, batch);
        std::size_t born = levels_[depth + 1].size;
        hn::StoreU(hn::Zero(d), d, here + Nodes::untried + end);

        const int next = depth + 1;
        const int horizon = std::min(next + rows_ahead, rows_.count);
        const int gap = rows_.row[next] - rows_.row[depth];
        const Masks next_open = hn::Set(d, rows_.open[next]);

        for (std::size_t i = kept; i < end; i += hn::Lanes(d)) {
            const Masks columns = hn::LoadU(d, here + Nodes::columns + i);
            const Masks rising = hn::LoadU(d, here + Nodes::rising + i);
            const Masks falling = hn::LoadU(d, here + Nodes::falling + i);
            const Masks untried = hn::LoadU(d, here + Nodes::untried + i);
            const Masks tag = hn::LoadU(d, here + Nodes::tag + i);
            const Masks rest = without_lowest_bit(untried);
            const Masks queen = hn::Xor(untried, rest);
            kept +=
                store_kept(is_zero(rest), here + kept, room, columns, rising, falling, rest, tag);

            const Masks c = hn::Or(columns, queen);
            const Masks r = hn::ShiftRightSame(hn::Or(rising, queen), gap);
            const Masks f = hn::ShiftLeftSame(hn::Or(falling, queen), gap);
            Masks moves = hn::AndNot(hn::Or3(c, r, f), next_open);
            Masks least = queen;  // zero in the lanes past the end
            for (int later = next + 1; later < horizon; ++later) {
                const int distance = rows_.row[later] - rows_.row[next];
                const Masks open =
                    hn::AndNot(attacks(c, r, f, distance), hn::Set(d, rows_.open[later]));
                least = hn::Min(least, open);
                // A move may not attack a later row's only square.
                const Masks only = hn::IfThenElseZero(is_zero(without_lowest_bit(open)), open);
                moves = hn::AndNot(attacks(only, only, only, distance), moves);
            }
            const auto dead = is_zero(hn::Min(least, moves));
            born += store_kept(dead, below + born, room, c, r, f, moves, tag);
        }
        levels_[depth].size = kept;
        levels_[depth + 1].size = born;
    }

    /// Each node of the last row is a filling. A row's queen is the column that a node has taken
    /// and its parent has not.
    void trace_back() {
        const int last = rows_.count - 1;
        for (std::size_t leaf = 0; leaf < levels_[last].size; ++leaf) {
            Filling filling = 0;
            std::uint32_t taken = rows_.columns;
            std::size_t node = leaf;
            for (int depth = last, shift = 0; depth >= 0; --depth, shift += FreeRows::rank_bits) {
                const std::uint32_t before = levels_[depth].taken[node];
                filling |= Filling{rows_.rank_of_column[std::countr_zero(taken ^ before)]} << shift;
                taken = before;
                node = levels_[depth].parent[node];
            }
            found_.push_back(filling);
        }
    }

    const FreeRows& rows_;
    std::vector<Filling>& found_;
    const std::stop_token& stop_;
    std::unique_ptr<Nodes[]> levels_;
};

std::vector<Filling> find_fillings(const FreeRows& rows, const std::stop_token& stop) {
    std::vector<Filling> found;
    if (rows.columns <= UINT16_MAX && rows.row[rows.count - 1] - rows.row[0] < 16) {
        FillingSearch<NarrowTag>(rows, found, stop).run();
    } else {
        FillingSearch<WordTag>(rows, found, stop).run();
    }
    return found;
}
#else
/// Highway's fallback is no kernel of ours.
constexpr FindFillings find_fillings = nullptr;
#endif

FindFillings search() { return find_fillings; }

}  // namespace nqueens::listing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::listing {

FindFillings find_fillings_for(Kernel kernel) {
    return kernel.is_scalar() ? nullptr : NQUEENS_FOR_KERNEL(search, kernel)();
}

}  // namespace nqueens::listing
#endif
