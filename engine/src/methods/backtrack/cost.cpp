#include <algorithm>
#include <array>
#include <bit>

#include "methods/backtrack/backtrack_executor.hpp"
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

/// The kernel drops a node that leaves any of the next three rows with no square.
bool is_kept(const Position& position) noexcept {
    Mask rows = position.unfilled();
    for (int i = 0; i < 3; ++i, rows &= rows - 1) {
        if (rows == 0 || position.open_in(std::countr_zero(rows)) == 0) return false;
    }
    return true;
}

double expand(const Node& node, std::vector<Node>& children) {
    const bool planned = node.lines_filled < planned_lines;
    const int last = node.position.size() - 1;
    const std::array lines{0, last, 0, last, 1, std::countr_zero(node.position.unfilled())};
    const int line = lines[std::min(node.lines_filled, planned_lines)];
    const bool is_column = node.lines_filled == 2 || node.lines_filled == 3;
    double cycles = 0;
    for (int along = 0; along <= last; ++along) {
        const Square square = is_column ? Square{along, line} : Square{line, along};
        Node child{node.position, node.lines_filled + 1};
        if (!child.position.place(square)) continue;
        cycles += planned ? cycles_to_start_a_search : cycles_per_node;
        if (child.lines_filled < planned_lines || is_kept(child.position))
            children.push_back(child);
    }
    return cycles;
}

}  // namespace

double expected_cycles(const OpenSquares& open) {
    if (open.size() < 2) return 0;
    const Position board(open);
    const auto folds = static_cast<double>(symmetries_of(board.open()).size());
    return search_cost(Node{board}, expand) / folds;
}

}  // namespace nqueens::backtrack
