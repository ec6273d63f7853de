#include "methods/split/join/lists.hpp"

#include <algorithm>
#include <numeric>

#include "base/stop.hpp"
#include "methods/split/frozen/splits.hpp"
#include "methods/split/join/shape_lister.hpp"

namespace nqueens::split {
namespace {

/// The sum of the squared distances of the lines from the board's centre, in half squares.
int moment_of(Lines set, Parity parity, int board_size) noexcept {
    int moment = 0;
    for (; set != 0; set &= set - 1) {
        const int distance =
            2 * (2 * std::countr_zero(set) + first_line(parity)) - (board_size - 1);
        moment += distance * distance;
    }
    return moment;
}

/// The greatest moment that so many lines of one parity can have.
int most_moment(int lines, Parity parity, int board_size) {
    std::vector<int> moments;
    for (int i = 0; 2 * i + first_line(parity) < board_size; ++i) {
        moments.push_back(moment_of(Lines{1} << i, parity, board_size));
    }
    std::ranges::sort(moments, std::greater());
    return std::accumulate(moments.begin(), moments.begin() + lines, 0);
}

}  // namespace

Lists lists_of(const ColourLayout& colour, Role role, const Scope& scope,
               const std::stop_token& stop) {
    const SubBoard& board = colour.source(role).board;
    const int n = board.board_size(), partners = colour.queens() - colour.source(role).queens;
    const int needed = least_moment(colour.queens()) -
                       most_moment(partners, other(board.row_parity()), n) -
                       most_moment(partners, other(board.column_parity()), n);
    std::vector<ShapeLister> listers;
    std::vector<int> least_moments, moments;
    for (const Lines set : scope.rows) {
        throw_if_stopped(stop);
        listers.emplace_back(board, set);
        least_moments.push_back(needed - moment_of(set, board.row_parity(), n));
    }
    for (const Lines set : scope.columns)
        moments.push_back(moment_of(set, board.column_parity(), n));
    auto placements = [=, columns = scope.columns, listers = std::move(listers)](
                          int row_set, int column_set) mutable {
        throw_if_stopped(stop);
        if (moments[column_set] < least_moments[row_set]) return std::span<const Placement>();
        return listers[row_set].on(columns[column_set]);
    };
    return {board, scope.rows, static_cast<int>(scope.columns.size()), std::move(placements),
            scope.edges};
}

}  // namespace nqueens::split
