#include "methods/split/frozen/tile_numbering.hpp"

#include <algorithm>

namespace nqueens::split {

// A tile's row sets share the filtering of the anchor's table. On larger boards fewer do that well
// enough, and more would make units too long. Tiles of 8 or 32 are no faster than those of 16.
TileNumbering::TileNumbering(const std::vector<Split>& splits, int board_size)
    : tile_size_(board_size < 24   ? 16
                 : board_size < 28 ? 4
                                   : 1) {
    for (const Split& split : splits) {
        Passes& passes = passes_.emplace_back();
        passes.last_anchor = static_cast<int>(split.rows[even].size()) - 1;
        for (int anchor = 0; anchor <= passes.last_anchor; ++anchor) {
            while (std::ssize(passes.first_anchor) * tile_size_ < split.odd_rows_with(anchor)) {
                passes.first_anchor.push_back(anchor);
                passes.first_unit.push_back(units_);
                units_ += passes.last_anchor - anchor + 1;
            }
        }
    }
}

Tile TileNumbering::tile_of(Unit unit) const {
    std::size_t split = passes_.size() - 1;
    while (unit < passes_[split].first_unit.front()) --split;
    const Passes& passes = passes_[split];
    const auto index = static_cast<int>(std::ranges::upper_bound(passes.first_unit, unit) -
                                        passes.first_unit.begin() - 1);
    const auto step = static_cast<int>(unit - passes.first_unit[index]);
    return {split, index % 2 == 0 ? passes.last_anchor - step : passes.first_anchor[index] + step,
            index};
}

Unit TileNumbering::unit_of(Tile tile) const {
    const Passes& passes = passes_[tile.split];
    return passes.first_unit[tile.index] + (tile.index % 2 == 0
                                                ? passes.last_anchor - tile.anchor
                                                : tile.anchor - passes.first_anchor[tile.index]);
}

int TileNumbering::tiles(std::size_t split, int anchor) const {
    const std::vector<int>& first = passes_[split].first_anchor;
    return static_cast<int>(std::ranges::upper_bound(first, anchor) - first.begin());
}

}  // namespace nqueens::split
