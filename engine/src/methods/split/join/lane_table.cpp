#include "methods/split/join/lane_table.hpp"

#include <algorithm>
#include <cassert>
#include <span>
#include <utility>

#include "methods/split/join/join_kernel.hpp"

namespace nqueens::split {
namespace {

/// Packs placements into blocks. Those that use the busiest diagonal are packed first, by the same
/// rule, then those of the others that use the next, and so on. What fills no block with such a
/// longer key is left to a shorter one. Choosing each key by how often its own placements use each
/// diagonal is no faster.
class LanePacker {
  public:
    struct Item {
        Diagonals diagonals;
        std::size_t list;
    };

    LanePacker(const Lists& lists, std::size_t lanes)
        : board_size_(lists.board.board_size()),
          lanes_(lanes),
          grain_(std::max<std::size_t>(2 * lanes, 64)),
          least_lanes_(grain_ * 7 / 8),
          counts_(lists.size()),
          next_slot_(lists.size()) {}

    /// Packs some of the items, or with no key all of them, trying the diagonals from `rank` on.
    /// Moves those that it packed to the front, and gives their number.
    std::size_t pack(std::span<Item> items, Diagonals key, int rank) {
        if (items.empty()) return 0;
        const std::size_t place = tree.size();
        tree.emplace_back();
        std::size_t packed = 0;
        const int ranks = std::min(2 * board_size_, LaneTable::most_ranks);
        for (int misses = 0; rank < ranks && misses < most_misses; ++rank) {
            const std::span<Item> left = items.subspan(packed);
            // With fewer items a list, keys cost more than they save: 3 to 5% for a third as many.
            const std::size_t lanes_needed = std::max(2 * least_lanes_, counts_.size() * 3 / 2);
            if (left.size() < lanes_needed * least_fill) break;
            const Diagonals next = central_diagonal(board_size_, rank);
            const auto uses = [next](const Item& item) { return (item.diagonals & next) != 0; };
            misses = count_lanes(left, uses)[least_fill] < least_lanes_ ? misses + 1 : 0;
            if (misses == 0)
                packed += pack(left.first(put_first(left, uses)), key | next, rank + 1);
        }
        const auto first = static_cast<std::uint32_t>(list_of_lane.size() / lanes_);
        packed += add_lanes(items.subspan(packed), key == 0);
        tree[place] = {key, first,
                       static_cast<std::uint32_t>(list_of_lane.size() / lanes_ - first)};
        return packed;
    }

    std::vector<LaneTable::Block> tree;
    std::vector<std::uint16_t> list_of_lane;
    /// Eight for each lane. An empty one has every diagonal, and so no partner.
    std::vector<Diagonals> slots;

  private:
    static constexpr std::size_t lane_size = 8;
    /// A key is worth having if it fills nearly a grain of lanes with at least so many each.
    static constexpr std::size_t least_fill = 5;
    /// Later diagonals are not tried once this many running have failed to.
    static constexpr int most_misses = 3;

    /// A partition with no branch, as each would be a coin toss.
    template <class Test>
    static std::size_t put_first(std::span<Item> items, const Test& test) {
        std::size_t first = 0;
        for (Item& item : items) {
            const Item moved = std::exchange(item, items[first]);
            items[first] = moved;
            first += test(moved) ? 1 : 0;
        }
        return first;
    }

    /// How many lanes would hold at least 1, 2 and so on, if each list filled its own in turn.
    template <class Test>
    std::array<std::size_t, lane_size + 2> count_lanes(std::span<const Item> items,
                                                       const Test& test) {
        std::ranges::fill(counts_, 0);
        // From both ends at once, as neighbours mostly add to one count and must wait for it.
        for (std::size_t i = 0, j = items.size(); i < j--; ++i) {
            counts_[items[i].list] += test(items[i]) ? 1 : 0;
            counts_[items[j].list] += i < j && test(items[j]) ? 1 : 0;
        }
        std::array<std::size_t, lane_size + 2> lanes{};
        std::size_t full = 0;
        for (const std::size_t count : counts_) {
            full += count / lane_size;
            ++lanes[count % lane_size];
        }
        lanes[lane_size] = full;
        for (std::size_t fill = lane_size - 1; fill > 0; --fill) lanes[fill] += lanes[fill + 1];
        return lanes;
    }

    /// Makes whole vectors of the fullest lanes, or of all, and answers as `pack` does.
    std::size_t add_lanes(std::span<Item> items, bool takes_all) {
        const std::array lanes = count_lanes(items, [](const Item&) { return true; });
        const std::size_t wanted =
            takes_all ? round_up(lanes[1], lanes_)
                      : (lanes[least_fill] + grain_ - least_lanes_) / grain_ * grain_;
        if (wanted == 0) return 0;
        std::size_t fill = lane_size;
        while (fill > 1 && lanes[fill] < wanted) --fill;
        // All the lanes with more than `fill` are taken, and so many of those with just that.
        std::size_t room = wanted - lanes[fill + 1];
        std::size_t lane = list_of_lane.size();
        list_of_lane.resize(lane + wanted);
        for (std::size_t list = 0; list < counts_.size(); ++list) {
            const auto lanes_with = [count = counts_[list]](std::size_t least) {
                return least > lane_size ? 0 : (count + lane_size - least) / lane_size;
            };
            const std::size_t tied = std::min(room, lanes_with(fill) - lanes_with(fill + 1));
            room -= tied;
            next_slot_[list] = lane_size * lane;
            for (const std::size_t end = lane + lanes_with(fill + 1) + tied; lane < end; ++lane)
                list_of_lane[lane] = list;
            counts_[list] = lane_size * lane;
        }
        // Empty lanes add nothing, but would wait for one another if they added it to one list.
        for (std::size_t i = 0; lane < list_of_lane.size(); ++lane, ++i)
            list_of_lane[lane] = items[i * lane_size % items.size()].list;
        slots.resize(lane_size * lane + 1, ~Diagonals{0});
        const std::size_t packed =
            put_first(items, [&, spare = slots.size() - 1](const Item& item) {
                const std::size_t slot = next_slot_[item.list]++;
                slots[slot < counts_[item.list] ? slot : spare] = item.diagonals;
                return slot < counts_[item.list];
            });
        slots.pop_back();
        return packed;
    }

    int board_size_;
    std::size_t lanes_;
    /// A block with a key has a multiple of this many lanes. Half is 8% slower, and twice level.
    std::size_t grain_;
    std::size_t least_lanes_;
    /// By list. While slots are being filled, a count is where the list's slots end.
    std::vector<std::uint32_t> counts_, next_slot_;
};

}  // namespace

LaneTable::LaneTable(const Lists& lists, const JoinKernel& kernel) {
    assert(lists.size() <= UINT16_MAX);
    LanePacker packer(lists, kernel.lanes);
    std::vector<LanePacker::Item> items;
    for (const bool edge : {false, true}) {
        std::size_t size = 0;
        for (std::size_t list = 0; list < lists.size(); ++list) {
            if ((lists.edges.empty() || lists.edge_of(list)) != edge) continue;
            const std::span<const Placement> found = lists.at(list);
            if (size + found.size() > items.size()) items.resize(2 * (size + found.size()));
            for (const Placement& p : found) items[size++] = {p.diagonals, list};
        }
        packer.pack(std::span(items).first(size), 0, 0);
        trees[edge ? 1 : 0] = std::exchange(packer.tree, {});
    }
    list_of_lane = packer.list_of_lane;
    slices.resize(list_of_lane.size() * 2 * lists.board.board_size());
    kernel.slice(packer.slots, lists.board.board_size(), slices.data());
}

}  // namespace nqueens::split
