#include "methods/backtrack/edges.hpp"

#include <algorithm>
#include <utility>

namespace nqueens::backtrack {
namespace {

std::array<Square, 4> squares_of(Edges edges, int size) noexcept {
    return {{{0, edges.top}, {size - 1, edges.bottom}, {edges.left, 0}, {edges.right, size - 1}}};
}

Edges image(Edges edges, Symmetry symmetry, int size) noexcept {
    Edges moved{};
    for (const Square square : squares_of(edges, size)) {
        const auto [row, column] = image(square, symmetry, size);
        if (row == 0) moved.top = column;
        if (row == size - 1) moved.bottom = column;
        if (column == 0) moved.left = row;
        if (column == size - 1) moved.right = row;
    }
    return moved;
}

/// The orbit of `edges`, which fit the board, unless an earlier placement belongs to it too.
std::optional<EdgeOrbit> orbit_led_by(Edges edges, const Position& board,
                                      const std::vector<Symmetry>& group) {
    std::array<Edges, all_symmetries.size()> members{edges};
    assert(group.front() == Symmetry::identity);
    std::size_t fixed_by = 1;
    for (std::size_t i = 1; i < group.size(); ++i) {
        members[i] = image(edges, group[i], board.size());
        if (members[i] < edges) return std::nullopt;
        fixed_by += members[i] == edges ? 1 : 0;
    }
    // Members' trees differ in size: the narrowest has 1.6 times fewer nodes than the first.
    std::pair<Total, Edges> best{~Total{0}, edges};
    for (std::size_t i = 0; i < group.size(); ++i) {
        best = std::min(best, {with_edges(board, members[i])->breadth(), members[i]});
    }

    return EdgeOrbit{best.second, static_cast<std::uint8_t>(group.size() / fixed_by)};
}

/// Adds the orbits led by a placement with these top and bottom queens.
void add_orbits(std::uint8_t top, std::uint8_t bottom, const Position& board,
                const std::vector<Symmetry>& group, std::vector<EdgeOrbit>& orbits) {
    const int n = board.size();
    Position two = board;
    if (!two.place({0, top}) || !two.place({n - 1, bottom})) return;
    for (int left = 0; left < n; ++left) {
        Position three = two;
        if (!three.place({left, 0})) continue;
        for (int right = 0; right < n; ++right) {
            if (!three.is_open({right, n - 1})) continue;
            const Edges edges{top, bottom, static_cast<std::uint8_t>(left),
                              static_cast<std::uint8_t>(right)};
            if (const auto orbit = orbit_led_by(edges, board, group)) orbits.push_back(*orbit);
        }
    }
}

}  // namespace

std::optional<Position> with_edges(Position position, Edges edges) noexcept {
    for (const Square square : squares_of(edges, position.size())) {
        if (!position.place(square)) return std::nullopt;
    }
    return position;
}

std::vector<Symmetry> symmetries_of(const Position& board) {
    const int n = board.size();
    std::vector<Symmetry> group;
    for (const Symmetry symmetry : all_symmetries) {
        bool keeps = true;
        for (int i = 0; i < n * n && keeps; ++i) {
            const Square square{i / n, i % n};
            keeps = board.is_open(square) == board.is_open(image(square, symmetry, n));
        }
        if (keeps) group.push_back(symmetry);
    }
    return group;
}

std::vector<EdgeOrbit> edge_orbits(const Position& board, const std::vector<Symmetry>& group) {
    std::vector<EdgeOrbit> orbits;
    for (int top = 0; top < board.size(); ++top) {
        for (int bottom = 0; bottom < board.size(); ++bottom) {
            add_orbits(top, bottom, board, group, orbits);
        }
    }
    std::ranges::sort(orbits, {}, &EdgeOrbit::searched);
    return orbits;
}

}  // namespace nqueens::backtrack
