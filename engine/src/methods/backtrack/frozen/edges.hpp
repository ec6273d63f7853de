#pragma once

// Part of backtrack-1 (docs/plans.md, steps 3 and 4). Ledgers depend on it: never change it.
//
// Every solution has one queen in each of the four edges, and the board's symmetries permute these
// edge placements. An orbit is a set of placements that they take to each other. Searching one
// placement of each orbit, and multiplying by the orbit's size, folds the count up to eightfold.

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "methods/backtrack/frozen/position.hpp"

namespace nqueens::backtrack {

/// The top and bottom queens' columns, then the left and right queens' rows.
/// A corner queen serves two edges.
struct Edges {
    std::uint8_t top, bottom, left, right;
};

struct EdgeOrbit {
    Edges searched;  ///< The member of least breadth, and of those the first.
    std::uint8_t size;
};

/// `position` with the edge queens, which must fit.
[[nodiscard]] Position with_edges(Position position, Edges edges) noexcept;

/// The orbits of a board of two rows or more under a group of its symmetries, in order of
/// `searched`. Throws Stopped.
[[nodiscard]] std::vector<EdgeOrbit> edge_orbits(const Position& board,
                                                 std::span<const Symmetry> group,
                                                 const std::stop_token& stop = {});

}  // namespace nqueens::backtrack
