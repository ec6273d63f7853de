#pragma once

// Part of backtrack-1 (docs/plans.md, steps 2, 5 and 6). Ledgers depend on it: never change it.
//
// The search tree is cut at its first two rows. Such prefixes are few and uneven, so a prefix fixes
// the bottom row's queen too, and a unit takes a slice of the side queens' places.

#include <optional>

#include "methods/backtrack/frozen/edges.hpp"
#include "plan/frozen/unit.hpp"

namespace nqueens::backtrack {

struct Prefix {
    int top, second, bottom;            ///< The columns of its three queens.
    std::span<const EdgeOrbit> orbits;  ///< Those searched with these top and bottom queens.
    Total breadth;
};

/// A unit: its prefix's orbits from `first` on in steps of `step`, and its columns of row 2. It is
/// worth the sum, over those orbits, of the size times the solutions of `Numbering::start`.
struct Slice {
    const Prefix& prefix;
    std::size_t first, step;
    Mask third_row;

    [[nodiscard]] std::size_t orbits() const noexcept {
        return (prefix.orbits.size() + step - 1 - first) / step;
    }
    [[nodiscard]] EdgeOrbit orbit(std::size_t i) const { return prefix.orbits[first + i * step]; }
};

class Numbering {
  public:
    /// `fold` is off only to test the folding against its absence. Throws Stopped.
    Numbering(const OpenSquares& open, bool fold, const std::stop_token& stop);
    Numbering(const Numbering&) = delete;  // Its prefixes point into it.

    const Position board;
    const std::vector<Symmetry> group;
    const std::size_t slices;  ///< The units of each prefix.

    [[nodiscard]] std::span<const Prefix> prefixes() const noexcept { return prefixes_; }
    [[nodiscard]] Slice slice_of(Unit unit) const noexcept;
    /// The board with the queens of one of a unit's orbits, if they fit.
    [[nodiscard]] std::optional<Position> start(const Slice& slice, std::size_t orbit) const;

  private:
    void add_prefixes(std::span<const EdgeOrbit> orbits);

    std::vector<EdgeOrbit> orbits_;
    std::vector<Prefix> prefixes_;
};

}  // namespace nqueens::backtrack
