#pragma once

// Every solution has one queen in each of the four edges, and the board's symmetries permute these
// edge placements. Searching one placement of each orbit, and multiplying by the orbit's size,
// folds the count up to eightfold with no test at the leaves.

#include <cstdint>
#include <optional>
#include <vector>

#include "methods/backtrack/position.hpp"

namespace nqueens::backtrack {

/// The top and bottom queens' columns, then the left and right queens' rows.
/// A corner queen serves two edges.
struct Edges {
    std::uint8_t top, bottom, left, right;

    friend auto operator<=>(const Edges&, const Edges&) = default;
};

struct EdgeOrbit {
    Edges searched;  ///< The member of least breadth, and of those the first.
    std::uint8_t size;
};

/// `position` with the edge queens, if they fit.
[[nodiscard]] std::optional<Position> with_edges(Position position, Edges edges) noexcept;

/// The symmetries that map the open squares onto themselves.
[[nodiscard]] std::vector<Symmetry> symmetries_of(const Position& board);

/// The orbits of a board of two rows or more under a group of its symmetries, in order of
/// `searched`.
[[nodiscard]] std::vector<EdgeOrbit> edge_orbits(const Position& board,
                                                 const std::vector<Symmetry>& group);

}  // namespace nqueens::backtrack
