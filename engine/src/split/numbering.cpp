#include "split/numbering.hpp"

#include <algorithm>

namespace nqueens::split {

// A tile's row sets share the filtering of the anchor's table. From N = 24 a few do that well
// enough, and more would make units too long. The sizes are part of the plan's definition.
Numbering::Numbering(const std::vector<Split>& splits, int board_size)
    : tile_size_(board_size < 24 ? 16 : 4) {
    for (const Split& split : splits) {
        std::vector<Unit> first{units()};
        for (int anchor = 0; anchor < std::ssize(split.rows[even]); ++anchor) {
            first.push_back(first.back() +
                            (split.odd_rows_with(anchor) + tile_size_ - 1) / tile_size_);
        }
        first_units_.push_back(std::move(first));
    }
}

Tile Numbering::tile_of(Unit unit) const {
    std::size_t split = 0;
    while (unit >= first_units_.at(split).back()) ++split;
    const std::vector<Unit>& first = first_units_[split];
    const auto anchor = std::ranges::upper_bound(first, unit) - first.begin() - 1;
    return {split, static_cast<int>(anchor), static_cast<int>(unit - first[anchor])};
}

int Numbering::tiles(std::size_t split, int anchor) const {
    return static_cast<int>(first_units_[split][anchor + 1] - first_units_[split][anchor]);
}

int Numbering::last_anchor(std::size_t split) const {
    return static_cast<int>(first_units_[split].size()) - 2;
}

std::optional<Unit> Numbering::next(std::optional<Unit> previous, int group) const {
    std::size_t split = 0;
    if (previous) {
        const Tile at = tile_of(*previous);
        const int lowest = at.index / group * group;
        if (at.index > lowest) return *previous - 1;
        if (at.anchor > 0 && tiles(at.split, at.anchor - 1) > lowest) {
            const int end = std::min(lowest + group, tiles(at.split, at.anchor - 1));
            return unit_of({at.split, at.anchor - 1, end - 1});
        }
        if (lowest > 0) return unit_of({at.split, last_anchor(at.split), lowest - 1});
        split = at.split + 1;
    }
    if (split == first_units_.size()) return std::nullopt;
    return first_units_[split].back() - 1;
}

}  // namespace nqueens::split
