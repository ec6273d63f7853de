#include "methods/split/join/keyed_join.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

#include "base/stop.hpp"
#include "methods/split/join/join_kernel.hpp"

namespace nqueens::split {
namespace {

/// A probe has at most this many diagonals, so no tree is deeper.
constexpr std::size_t most_depth = 32;
/// A probe with no queen tests this one. It has such a colour only on boards too small to have it.
constexpr Diagonals unused_diagonal = Diagonals{1} << 31;

/// Filtering a table of about one vector saves nothing: 128 and 500 are both slower at N = 19.
constexpr double smallest_table = 300;
/// Filtering and slicing a table costs as much as scanning it with about this many probes.
constexpr double least_gain = 55;

struct Probe {
    Diagonals diagonals;
    std::uint32_t row;
};

}  // namespace

void Candidates::make_room(std::size_t count) {
    constexpr std::size_t widest_block = 512;
    if (count + widest_block <= room) return;
    // The odd size keeps the three fields out of each other's cache sets.
    room = round_up(count + widest_block, 1024) + 336;
    words.assign(3 * room, 0);
}

KeyedTable::KeyedTable(const Lists& lists) {
    std::vector<Probe> found;
    for (int set = 0; set < lists.column_sets; ++set) {
        for (const Placement& p : lists.placements(0, set)) {
            found.push_back({~p.diagonals, static_cast<std::uint32_t>(set)});
        }
    }
    all.make_room(found.size());
    for (const Probe& p : found) {
        all.field(Candidates::rising)[all.size] = static_cast<std::uint32_t>(p.diagonals);
        all.field(Candidates::falling)[all.size] = static_cast<std::uint32_t>(p.diagonals >> 32);
        all.field(Candidates::position)[all.size++] = p.row;
    }
}

class KeyedProbes::Builder {
  public:
    Builder(KeyedProbes& tree, std::span<Probe> probes) : tree_(tree), spare_(probes.size() + 1) {
        const std::size_t step = probes.size() / 1000 + 1;
        double sampled = 0;
        for (std::size_t i = 0; i < probes.size(); i += step, ++sampled) {
            for (Diagonals d = probes[i].diagonals; d != 0; d &= d - 1) {
                ++busiest_[std::countr_zero(d)].share;
            }
        }
        for (int i = 0; i < 64; ++i) busiest_[i] = {busiest_[i].share / std::max(sampled, 1.0), i};
        std::ranges::sort(busiest_, std::greater(), &Use::share);
    }

    /// Adds a node for `probes`, whose key so far is `key`, and children from diagonal `next` on.
    void add(std::span<Probe> probes, Diagonals key, int diagonal, std::size_t next,
             double table_size) {
        const std::size_t index = tree_.nodes_.size();
        tree_.nodes_.push_back({static_cast<std::uint8_t>(std::popcount(key)),
                                static_cast<std::uint8_t>(diagonal), 0, 0, 0, 0, 0});
        for (; next < busiest_.size() && table_size > smallest_table; ++next) {
            const auto [share, candidate] = busiest_[next];
            // A child pays for filtering and slicing a table, and saves `share` of its scans.
            if (static_cast<double>(probes.size()) * share * share < least_gain) break;
            const Diagonals bit = Diagonals{1} << candidate;
            const std::size_t others = move_users_to_end(probes, bit);
            if (others < probes.size()) {
                add(probes.subspan(others), key | bit, candidate, next + 1,
                    table_size * (1 - share));
            }
            probes = probes.first(others);
        }
        store(probes, key, tree_.nodes_[index]);
    }

  private:
    struct Use {
        double share = 0;
        int diagonal = 0;
    };

    /// A stable partition with no branch to mispredict. Gives the number of the others.
    std::size_t move_users_to_end(std::span<Probe> probes, Diagonals diagonal) {
        std::size_t others = 0;
        Probe* users = spare_.data();
        for (const Probe probe : probes) {
            const std::size_t uses = (probe.diagonals & diagonal) != 0 ? 1 : 0;
            probes[others] = *users = probe;
            others += 1 - uses;
            users += uses;
        }
        std::copy(spare_.data(), users, probes.data() + others);
        return others;
    }

    void store(std::span<const Probe> probes, Diagonals key, Node& node) {
        node.subtree_end = tree_.nodes_.size();
        node.first_probe = tree_.rows_.size();
        node.probes = probes.size();
        node.first_diagonal = tree_.diagonals_.size();
        if (probes.empty()) return;
        // One test at least, as that is what tells a placement from padding.
        const bool all_keyed = probes.front().diagonals == key;
        const Diagonals stand_in = !all_keyed ? 0 : key != 0 ? key & -key : unused_diagonal;
        node.tested = std::popcount((probes.front().diagonals ^ key) | stand_in);
        tree_.diagonals_.resize(node.first_diagonal + probes.size() * node.tested);
        std::uint8_t* out = tree_.diagonals_.data() + node.first_diagonal;
        for (const Probe& probe : probes) {
            tree_.rows_.push_back(probe.row);
            for (Diagonals d = (probe.diagonals ^ key) | stand_in; d != 0; d &= d - 1) {
                *out++ = 4 * std::countr_zero(d);
            }
        }
    }

    KeyedProbes& tree_;
    std::vector<Probe> spare_;
    std::array<Use, 64> busiest_{};
};

KeyedProbes::KeyedProbes(const Lists& lists, double table_size) {
    std::vector<Probe> probes;
    std::uint32_t row = 0;
    for (int column_set = 0; column_set < lists.column_sets; ++column_set) {
        for (int row_set = 0; row_set < std::ssize(lists.row_sets); ++row_set, ++row) {
            for (const Placement& p : lists.placements(row_set, column_set)) {
                probes.push_back({p.diagonals, row});
            }
        }
    }
    rows_.reserve(probes.size());
    Builder(*this, probes).add(probes, 0, 0, 0, table_size);
    diagonals_.shrink_to_fit();
}

template <class Cell>
std::uint64_t KeyedProbes::join(const KeyedTable& table, const JoinKernel& kernel,
                                CellRows<Cell> cells, std::size_t rows,
                                std::vector<Candidates>& scratch,
                                const std::stop_token& stop) const {
    scratch.resize(most_depth + 1);
    const auto candidates_at = [&](int depth) -> const Candidates& {
        return depth == 0 ? table.all : scratch[depth];
    };
    std::uint64_t reached = 0;
    for (std::size_t index = 0; index < nodes_.size();) {
        throw_if_stopped(stop);
        const Node& node = nodes_[index++];
        if (node.depth > 0) {
            const Candidates& parent = candidates_at(node.depth - 1);
            scratch[node.depth].make_room(parent.size);
            kernel.keep_avoiding(parent, node.diagonal, scratch[node.depth]);
        }
        if (candidates_at(node.depth).size == 0) {
            index = node.subtree_end;
            continue;
        }
        const auto all = std::span(rows_).subspan(node.first_probe, node.probes);
        const ProbeGroup wanted{{all.begin(), std::ranges::lower_bound(all, rows)},
                                diagonals_.data() + node.first_diagonal,
                                node.tested};
        if (!wanted.rows.empty()) reached |= kernel.match(candidates_at(node.depth), wanted, cells);
    }
    return reached;
}

template std::uint64_t KeyedProbes::join(const KeyedTable&, const JoinKernel&, CellRows<NarrowCell>,
                                         std::size_t, std::vector<Candidates>&,
                                         const std::stop_token&) const;
template std::uint64_t KeyedProbes::join(const KeyedTable&, const JoinKernel&, CellRows<WideCell>,
                                         std::size_t, std::vector<Candidates>&,
                                         const std::stop_token&) const;

}  // namespace nqueens::split
