#include "methods/backtrack/frozen/edges.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/stop.hpp"

namespace nqueens::backtrack {
namespace {

/// Edges as the four bytes of a number, which compares as the tuple does but much faster.
constexpr std::uint32_t packed(int top, int bottom, int left, int right) noexcept {
    return top << 24 | bottom << 16 | left << 8 | right;
}

constexpr Edges unpacked(std::uint32_t edges) noexcept {
    const auto byte = [edges](int i) { return static_cast<std::uint8_t>(edges >> 8 * i); };
    return {byte(3), byte(2), byte(1), byte(0)};
}

/// A placement's images, in the order of `all_symmetries`. A symmetry exchanges the edges, and
/// reads some of them from the other end.
constexpr std::array<std::uint32_t, 8> edge_images(int t, int b, int l, int r, int last) noexcept {
    return {packed(t, b, l, r),
            packed(last - l, last - r, b, t),
            packed(last - b, last - t, last - r, last - l),
            packed(r, l, last - t, last - b),
            packed(last - t, last - b, r, l),
            packed(b, t, last - l, last - r),
            packed(l, r, t, b),
            packed(last - r, last - l, last - b, last - t)};
}

/// Adds the orbit of the placement with these images, unless an earlier one belongs to it too.
void add_if_first(const std::array<std::uint32_t, 8>& images, const Position& board,
                  std::span<const Symmetry> group, int last_top, std::vector<EdgeOrbit>& orbits) {
    const auto under = [&](Symmetry symmetry) { return images[static_cast<int>(symmetry)]; };
    std::uint32_t first = images[0];
    for (const Symmetry symmetry : group) first = std::min(first, under(symmetry));
    if (first != images[0]) return;
    // Members' trees differ in size: the narrowest has 1.6 times fewer nodes than the first.
    std::pair<Total, std::uint32_t> best{~Total{0}, first};
    for (const Symmetry symmetry : group) {
        const std::uint32_t member = under(symmetry);
        if (unpacked(member).top > last_top) continue;
        best = std::min(best, {with_edges(board, unpacked(member)).breadth(), member});
    }
    const auto size = group.size() / std::ranges::count(group, first, under);
    orbits.push_back({unpacked(best.second), static_cast<std::uint8_t>(size)});
}

}  // namespace

Position with_edges(Position position, Edges edges) noexcept {
    const int last = position.size() - 1;
    [[maybe_unused]] const bool fit =
        position.place({0, edges.top}) && position.place({last, edges.bottom}) &&
        position.place({edges.left, 0}) && position.place({edges.right, last});
    assert(fit);
    return position;
}

std::vector<EdgeOrbit> edge_orbits(const Position& board, std::span<const Symmetry> group,
                                   const std::stop_token& stop) {
    const int n = board.size();
    std::vector<EdgeOrbit> orbits;
    // A placement is as broad as its mirror image, so of the two only the earlier need be seen.
    const bool is_mirrored = std::ranges::find(group, Symmetry::mirror_columns) != group.end();
    const int last_top = is_mirrored ? (n - 1) / 2 : n - 1;
    for (int i = 0; i < (last_top + 1) * n; ++i) {
        throw_if_stopped(stop);
        const int top = i / n;
        const int bottom = i % n;
        Position two = board;
        if (!two.place({0, top}) || !two.place({n - 1, bottom})) continue;
        for (int left = 0; left < n; ++left) {
            Position three = two;
            if (!three.place({left, 0})) continue;
            for (int right = 0; right < n; ++right) {
                if (!three.is_open({right, n - 1})) continue;
                add_if_first(edge_images(top, bottom, left, right, n - 1), board, group, last_top,
                             orbits);
            }
        }
    }
    std::ranges::sort(orbits, {}, [](const EdgeOrbit& o) {
        return packed(o.searched.top, o.searched.bottom, o.searched.left, o.searched.right);
    });
    return orbits;
}

}  // namespace nqueens::backtrack
