#include "methods/split/tiles/tile_executor.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

namespace nqueens::split {
namespace {

/// Threads finish together if each has this many parts to take.
constexpr Unit parts_per_thread = 8;

}  // namespace

TileExecutor::TileExecutor(const OpenSquares& open, Kernel kernel, Resources offered,
                           const Tuning& tuning)
    : JoinExecutor(kernel, tuning),
      open_(open),
      splits_(splits_of(open)),
      numbering_(splits_, static_cast<int>(open.size())) {
    const Unit least_parts =
        offered.threads == 1 ? 1
                             : parts_per_thread * offered.threads / std::max<Unit>(units(), 1) + 1;
    double thread_bytes = 1, tile_bytes = 1, all_bytes = 0;
    for (const Split& split : splits_) {
        const Layout& layout =
            layouts_.emplace_back(open, split, numbering_.tile_size(), kernel_.lanes,
                                  static_cast<int>(least_parts), tuning);
        thread_bytes = std::max(thread_bytes, layout.thread_bytes);
        tile_bytes = std::max(tile_bytes, layout.tile_bytes);
        all_bytes += layout.split_bytes;
    }
    constexpr double model_margin = 1.25;
    cache_bytes_ = share_out(offered, thread_bytes, model_margin * all_bytes);
    if (cache_bytes_ >= all_bytes && all_bytes <= most_cache_bytes_per_thread) {
        list_preparations();
    } else {
        tiles_at_once_ = static_cast<int>(
            std::clamp<double>(cache_bytes_ / tile_bytes / 2, 1, resources_.threads));
    }
}

/// Where all probes fit at once, building them first saves threads from waiting for one another.
void TileExecutor::list_preparations() {
    for (std::size_t split = 0; split < splits_.size(); ++split) {
        const int anchor = static_cast<int>(splits_[split].rows[even].size()) - 1;
        for (int index = numbering_.tiles(split, anchor) - 1; index >= 0; --index) {
            const Tile tile{split, anchor, index};
            for (const Colour colour : layouts_[split].tiled_colours) {
                for (int block = 0; block < blocks(tile, probe_columns(colour)); ++block) {
                    Box box{splits_[split], layouts_[split], anchor, odd_rows_of(tile)};
                    box.columns[probe_columns(colour)].first =
                        block * layouts_[split].blocks[probe_columns(colour)];
                    preparations_.emplace_back([box, colour](Joiner& joiner) {
                        joiner.load(box.layout.colours[colour], Role::probes,
                                    scope_of(box, colour, Role::probes));
                    });
                }
            }
        }
    }
}

int TileExecutor::blocks(const Tile& tile, Parity parity) const {
    const int block = layouts_[tile.split].blocks[parity];
    return (splits_[tile.split].columns_with(tile.anchor, parity) + block - 1) / block;
}

SetRange TileExecutor::odd_rows_of(const Tile& tile) const {
    const int first = tile.index * numbering_.tile_size();
    return {first, std::min(numbering_.tile_size(),
                            splits_[tile.split].odd_rows_with(tile.anchor) - first)};
}

/// The heavy colour's probes are the dearest to build. Each thread starts on a block of its own,
/// and those blocks meet every block of the table before the next are built.
Box TileExecutor::box_of(const Tile& tile, std::uint64_t part) const {
    const Layout& layout = layouts_[tile.split];
    const Parity table_parity = table_columns(layout.heavy);
    const int table_blocks = blocks(tile, table_parity);
    const int round = resources_.threads * table_blocks;
    const int first = static_cast<int>(part / round) * resources_.threads;
    const int width = std::min(resources_.threads, blocks(tile, other(table_parity)) - first);
    const auto within = static_cast<int>(part % round);

    Box box{splits_[tile.split], layout, tile.anchor, odd_rows_of(tile)};
    for (const Parity parity : {even, odd}) {
        const int block = parity == table_parity ? within / width : first + within % width;
        const int start = block * layout.blocks[parity];
        const int end = splits_[tile.split].columns_with(tile.anchor, parity);
        box.columns[parity] = {start, std::min(layout.blocks[parity], end - start)};
    }
    return box;
}

double TileExecutor::weight(Unit unit) const {
    const Tile tile = numbering_.tile_of(unit);
    const auto sets = [&](Parity parity) -> double {
        return splits_[tile.split].columns_with(tile.anchor, parity);
    };
    return odd_rows_of(tile).count * layouts_[tile.split].cycles({sets(even), sets(odd)});
}

std::uint64_t TileExecutor::parts(Unit unit) const {
    const Tile tile = numbering_.tile_of(unit);
    return std::uint64_t{1} * blocks(tile, even) * blocks(tile, odd);
}

Total TileExecutor::sum(Unit unit, std::uint64_t part, Joiner& joiner, bool is_wide) const {
    const Box box = box_of(numbering_.tile_of(unit), part);
    return is_wide ? box_sum<WideCell>(box, joiner) : box_sum<NarrowCell>(box, joiner);
}

std::vector<std::uint8_t> TileExecutor::pick(Unit unit, std::span<const Total> tickets,
                                             const std::stop_token& stop) const {
    const auto gather = [&](auto& cells, Joiner& joiner) {
        for (std::uint64_t part = 0; part < parts(unit); ++part)
            gather_box(box_of(numbering_.tile_of(unit), part), joiner, cells);
    };
    return pick_from(gather, open_, tickets, stop);
}

/// Runs through all anchors for a few tiles at a time, so that those tiles' probes are built once
/// and side by side. It goes from heavy units to light ones.
std::optional<Unit> TileExecutor::next_unit(std::optional<Unit> previous) const {
    const auto first_from = [&](std::size_t split, int anchor, int end) {
        return numbering_.unit_of(
            {split, anchor, std::min(end, numbering_.tiles(split, anchor)) - 1});
    };
    const auto last_anchor = [&](std::size_t split) {
        return static_cast<int>(splits_[split].rows[even].size()) - 1;
    };
    std::size_t split = 0;
    if (previous) {
        const Tile at = numbering_.tile_of(*previous);
        const int lowest = at.index / tiles_at_once_ * tiles_at_once_;
        if (at.index > lowest) return first_from(at.split, at.anchor, at.index);
        if (numbering_.tiles(at.split, at.anchor - 1) > lowest) {
            return first_from(at.split, at.anchor - 1, lowest + tiles_at_once_);
        }
        if (lowest > 0) return first_from(at.split, last_anchor(at.split), lowest);
        split = at.split + 1;
    }
    if (split == splits_.size()) return std::nullopt;
    return first_from(split, last_anchor(split), INT_MAX);
}

double TileExecutor::time_part(Unit unit, std::uint64_t part, std::uint64_t /*draw*/,
                               const std::stop_token& stop) const {
    const Tile tile = numbering_.tile_of(unit);
    // Probes serve every block of the table, and every anchor too if the cache can keep a tile's.
    const double anchors = layouts_[tile.split].tile_bytes <= cache_bytes_
                               ? size_of(splits_[tile.split].rows[even]) / 2
                               : 1;
    const double share =
        1 / (blocks(tile, table_columns(layouts_[tile.split].heavy)) * std::max(anchors, 1.0));
    return seconds_of([&](Joiner& joiner) { sum_that_fits(unit, part, joiner); }, {share, share},
                      stop);
}

}  // namespace nqueens::split
