#include "methods/backtrack/cost.hpp"

#include <algorithm>
#include <array>

#include "methods/backtrack/position.hpp"
#include "plan/search_cost.hpp"

namespace nqueens::backtrack {
namespace {

// Cycles of a Zen 3 core with AVX2, fitted to random boards of 12 to 32 rows.
constexpr double cycles_to_start_a_search = 3000;
constexpr double cycles_per_node = 3;

/// The plan fills the top and bottom rows, the left and right columns, and the second row.
constexpr int planned_lines = 5;

struct Node {
    Position position;
    int lines_filled = 0;
};

Square square_of(const Node& node, int along) noexcept {
    const int last = node.position.size() - 1;
    const std::array<Square, planned_lines + 1> squares{{{0, along},
                                                         {last, along},
                                                         {along, 0},
                                                         {along, last},
                                                         {1, along},
                                                         {node.position.first_open_row(), along}}};
    return squares[std::min(node.lines_filled, planned_lines)];
}

/// The kernel drops a node that leaves any of the next three rows with no square.
bool is_kept(const Position& position) noexcept {
    const OpenRows rows = position.open_rows();
    return rows.count > 2 && rows.allowed[0] != 0 && rows.allowed[1] != 0 && rows.allowed[2] != 0;
}

double expand(const Node& node, std::vector<Node>& children) {
    const bool planned = node.lines_filled < planned_lines;
    double cycles = 0;
    for (int along = 0; along < node.position.size(); ++along) {
        const Square square = square_of(node, along);
        if (!node.position.is_open(square)) continue;
        Node child{node.position, node.lines_filled + 1};
        child.position.place(square);
        cycles += planned ? cycles_to_start_a_search : cycles_per_node;
        if (child.lines_filled < planned_lines || is_kept(child.position))
            children.push_back(child);
    }
    return cycles;
}

}  // namespace

double expected_cycles(const OpenSquares& open) {
    return open.size() < 2 ? 0 : search_cost(Node{with_forced_queens(open)}, expand);
}

}  // namespace nqueens::backtrack
