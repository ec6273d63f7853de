#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "plan/frozen/unit.hpp"

namespace nqueens {

/// Estimates what a whole search tree costs, by following an even sample of each level's nodes.
/// `expand(node, children)` appends a node's children and gives the cost of finding them. The same
/// tree always gets the same estimate.
template <class Node, class Expand>
[[nodiscard]] double search_cost(const Node& root, const Expand& expand) {
    constexpr std::size_t followed = 64;
    std::vector<Node> level{root};
    std::vector<Node> children;
    double cost = 0;
    double stands_for = 1;
    std::uint64_t draws = 0;
    while (!level.empty()) {
        children.clear();
        for (const Node& node : level) cost += stands_for * expand(node, children);
        const std::size_t born = children.size();
        if (born <= followed) {
            level.swap(children);
            continue;
        }
        stands_for *= static_cast<double>(born) / followed;
        level.clear();
        for (std::size_t i = 0; i < followed; ++i) {
            level.push_back(children[(i * born + scramble(++draws) % born) / followed]);
        }
    }
    return cost;
}

}  // namespace nqueens
