#pragma once

// Frozen: this is split-1 (docs/plans.md, "Units").

#include <vector>

#include "methods/split/frozen/splits.hpp"
#include "plan/frozen/unit.hpp"

namespace nqueens::split {

/// A unit: one anchor of a split, with a tile of consecutive sets of odd rows.
struct Tile {
    std::size_t split = 0;
    int anchor = 0;
    int index = 0;
};

/// Numbers the units by split, then tile, then anchor, keeping two numbers for each tile.
/// Work rises with the anchor, and the anchors run down and up in turn. Neighbouring units then
/// weigh about the same, so every K-th one makes an even shard.
class TileNumbering {
  public:
    TileNumbering(const std::vector<Split>& splits, int board_size);

    /// The row sets of a full tile.
    [[nodiscard]] int tile_size() const noexcept { return tile_size_; }
    [[nodiscard]] Unit units() const noexcept { return units_; }

    [[nodiscard]] Tile tile_of(Unit unit) const;

    [[nodiscard]] int tiles(std::size_t split, int anchor) const;

    [[nodiscard]] Unit unit_of(Tile tile) const;

  private:
    /// A split's passes over its anchors, one for each tile.
    struct Passes {
        int last_anchor = 0;
        std::vector<int> first_anchor;
        std::vector<Unit> first_unit;
    };

    int tile_size_;
    Unit units_ = 0;
    std::vector<Passes> passes_;
};

}  // namespace nqueens::split
