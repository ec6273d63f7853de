// A recursive search spends its time on mispredicted branches. This one takes a batch of nodes a
// row at a time, in two loops that hardly branch: one writes out each node's moves, the other
// plays them and keeps the children that have a future. Both keep the nodes in lexicographic order,
// and a batch is searched to the bottom before the next is made, so the solutions need no sorting.

#include "listing/ordered_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <memory>

#include "base/stop.hpp"

namespace nqueens {
namespace {

using Mask = std::uint64_t;

constexpr int batch = 256;
// Few nodes have more moves than this, so the loop over the rest is seldom entered.
constexpr int unrolled_moves = 3;

struct Node {
    Mask columns;
    Mask rising;
    Mask falling;
    Mask moves;
    const Node* parent;
};

struct Move {
    const Node* node;
    Mask queen;
};

/// A batch, and what the moves of one more node and one more round can add to it.
using Level = std::array<Node, 2 * batch + 64>;

class OrderedSearch {
  public:
    OrderedSearch(const OpenSquares& open, int filled, const OnPackedSolution& visit,
                  const std::stop_token& stop)
        : size_(static_cast<int>(open.size())),
          visit_(visit),
          stop_(stop),
          levels_(std::make_unique_for_overwrite<Level[]>(size_ - filled)) {
        std::ranges::copy(open, open_.begin());
        for (int row = 0; row < filled; ++row) solution_[row] = std::countr_zero(open[row]);
    }

    /// Searches below `nodes`, whose moves are in `row`.
    void descend(std::span<const Node> nodes, int row) {
        if (row == size_ - 1) {
            for (const Node& node : nodes) report(node);
            return;
        }
        throw_if_stopped(stop_);
        Level& children = levels_[size_ - 1 - row];
        while (!nodes.empty()) {
            std::size_t born = 0;
            while (born < batch && !nodes.empty()) {
                born += play(take_moves(nodes), row, &children[born]);
            }
            descend({children.data(), born}, row + 1);
        }
    }

  private:
    /// The moves of as many nodes as make a batch. Those nodes are dropped from `nodes`.
    std::span<const Move> take_moves(std::span<const Node>& nodes) {
        std::size_t count = 0;
        std::size_t taken = 0;
        for (; taken < nodes.size() && count < batch; ++taken) {
            const Node* node = &nodes[taken];
            Mask rest = node->moves;
            do {
                for (int i = 0; i < unrolled_moves; ++i) {
                    moves_[count] = {node, rest & -rest};
                    count += rest != 0 ? 1 : 0;
                    rest &= rest - 1;
                }
            } while (rest != 0);
        }
        nodes = nodes.subspan(taken);
        return {moves_.data(), count};
    }

    /// Writes the children that leave a square in each of the next two rows, and counts them.
    std::size_t play(std::span<const Move> moves, int row, Node* children) const {
        const Mask next = open_[row + 1];
        const Mask after_next = open_[row + 2];
        // There is no row below the last to look ahead to.
        const Mask excused = row + 2 == size_ ? 1 : 0;
        Node* child = children;
        for (const auto [node, queen] : moves) {
            const Mask columns = node->columns | queen;
            const Mask rising = (node->rising | queen) >> 1;
            const Mask falling = (node->falling | queen) << 1;
            const Mask open = next & ~(columns | rising | falling);
            const Mask ahead = (after_next & ~(columns | rising >> 1 | falling << 1)) | excused;
            *child = {columns, rising, falling, open, node};
            child += static_cast<int>(open != 0) & static_cast<int>(ahead != 0);
        }
        return child - children;
    }

    void report(const Node& last) {
        assert(std::has_single_bit(last.moves));
        int row = size_ - 1;
        solution_[row] = std::countr_zero(last.moves);
        for (const Node* node = &last; node->parent != nullptr; node = node->parent) {
            solution_[--row] = std::countr_zero(node->columns ^ node->parent->columns);
        }
        visit_(std::span(solution_).first(size_));
    }

    int size_;
    const OnPackedSolution& visit_;
    const std::stop_token& stop_;
    std::unique_ptr<Level[]> levels_;
    std::array<Mask, 65> open_{};
    std::array<Move, batch + 64 + unrolled_moves> moves_;
    std::array<std::uint8_t, 64> solution_{};
};

}  // namespace

void search_in_order(const OpenSquares& open, int filled, const OnPackedSolution& visit,
                     const std::stop_token& stop) {
    assert(filled < static_cast<int>(open.size()));
    if (open[filled] == 0) return;
    const Node root{0, 0, 0, open[filled], nullptr};
    OrderedSearch(open, filled, visit, stop).descend({&root, 1}, filled);
}

}  // namespace nqueens
