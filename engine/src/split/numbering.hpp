#pragma once

#include <optional>
#include <vector>

#include "plan/plan.hpp"
#include "split/split.hpp"

namespace nqueens::split {

/// A unit: one anchor of a split, with a tile of consecutive sets of odd rows.
struct Tile {
    std::size_t split = 0;
    int anchor = 0;
    int index = 0;
};

/// Numbers the units by split, then anchor, then tile, keeping one number for each anchor.
/// Work rises smoothly with the anchor, so every K-th unit makes an even shard.
class Numbering {
  public:
    Numbering(const std::vector<Split>& splits, int board_size);

    /// The row sets of a full tile.
    [[nodiscard]] int tile_size() const noexcept { return tile_size_; }
    [[nodiscard]] Unit units() const noexcept {
        return first_units_.empty() ? 0 : first_units_.back().back();
    }

    [[nodiscard]] Tile tile_of(Unit unit) const;
    [[nodiscard]] Unit unit_of(Tile tile) const {
        return first_units_[tile.split][tile.anchor] + tile.index;
    }
    [[nodiscard]] int tiles(std::size_t split, int anchor) const;

    /// Runs through all anchors for `group` tiles at a time, so that those tiles' probes are built
    /// once and side by side. It goes from heavy units to light ones.
    [[nodiscard]] std::optional<Unit> next(std::optional<Unit> previous, int group) const;

  private:
    [[nodiscard]] int last_anchor(std::size_t split) const;

    int tile_size_;
    std::vector<std::vector<Unit>> first_units_;  ///< By split and anchor, and one past the last.
};

}  // namespace nqueens::split
