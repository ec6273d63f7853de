#include "methods/backtrack/frozen/numbering.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "base/stop.hpp"

namespace nqueens::backtrack {
namespace {

/// Below this size the prefix's rows and the edges overlap, and one unit holds the whole board.
constexpr int least_size_with_prefixes = 4;
/// Breadth misjudges a prefix by a third, so 64 shards of whole prefixes differ by 20% at N = 20.
/// Eight slices bring that under 10%.
constexpr int least_size_with_slices = 16;

}  // namespace

Numbering::Numbering(const OpenSquares& open, bool fold, const std::stop_token& stop)
    : board(open),
      group(fold ? symmetries_of(board.open()) : std::vector{Symmetry::identity}),
      slices(board.size() < least_size_with_slices ? 1 : 8) {
    if (board.size() < least_size_with_prefixes) {
        orbits_ = {{{}, 1}};
        prefixes_ = {{0, 0, 0, orbits_, 1}};
        return;
    }
    orbits_ = edge_orbits(board, group, stop);
    for (auto first = orbits_.begin(), last = first; first != orbits_.end(); first = last) {
        throw_if_stopped(stop);
        last = std::find_if(first, orbits_.end(), [&](const EdgeOrbit& orbit) {
            return orbit.searched.top != first->searched.top ||
                   orbit.searched.bottom != first->searched.bottom;
        });
        add_prefixes({first, last});
    }
    // Heaviest first: threads then finish together, and every K-th unit makes an even shard.
    std::ranges::stable_sort(prefixes_, std::greater(), &Prefix::breadth);
}

void Numbering::add_prefixes(std::span<const EdgeOrbit> orbits) {
    std::array<Total, max_count_size> breadths{};
    for (const EdgeOrbit& orbit : orbits) {
        const Position edges = with_edges(board, orbit.searched);
        for (Mask seconds = edges.open_in(1); seconds != 0; seconds &= seconds - 1) {
            Position all = edges;
            all.place({1, std::countr_zero(seconds)});
            breadths[std::countr_zero(seconds)] += all.breadth();
        }
    }
    const Edges shared = orbits.front().searched;
    for (int second = 0; second < board.size(); ++second) {
        if (breadths[second] == 0) continue;
        prefixes_.push_back({shared.top, second, shared.bottom, orbits, breadths[second]});
    }
}

Slice Numbering::slice_of(Unit unit) const noexcept {
    const Prefix& prefix = prefixes_[unit / slices];
    // The first slice is the longest, so it goes to each of the prefix's units in turn.
    const std::size_t residue = (unit + prefix.top + prefix.second + prefix.bottom) % slices;
    if (prefix.orbits.size() >= slices) return {prefix, residue, slices, ~Mask{0}};
    // An orbit with a corner queen can be a twentieth of a shard, and too lonely to average out.
    constexpr Mask every_eighth_column = 0x01010101;
    return {prefix, 0, 1, every_eighth_column << residue};
}

std::optional<Position> Numbering::start(const Slice& slice, std::size_t orbit) const {
    if (board.size() < least_size_with_prefixes) return board;
    Position position = with_edges(board, slice.orbit(orbit).searched);
    const bool fits =
        position.place({1, slice.prefix.second}) && position.keep_only(2, slice.third_row);
    return fits ? std::optional(position) : std::nullopt;
}

}  // namespace nqueens::backtrack
