#include "listing/prefixes.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/stop.hpp"
#include "methods/sparse/sparse_search.hpp"

namespace nqueens::listing {
namespace {

/// Rows left to a job, for about a millisecond of work. A larger board leaves each row fewer
/// squares, so it takes more rows, unless it is too wide for the vector kernels.
constexpr int job_rows(int size) {
    if (size > FreeRows::widest_board) return 14;
    return std::clamp(size / 2 + 2, 12, FreeRows::most);
}

/// With no more rows than this left, searching a prefix costs little more than asking about it.
constexpr int unvetted_rows(int size) { return std::max(job_rows(size) + 3, 17); }

/// The lowest row from which `count` rows down to the bottom have a choice, or else 0.
int row_above_choices(const OpenSquares& open, int count) {
    int row = static_cast<int>(open.size());
    while (row > 0 && count > 0) count -= std::has_single_bit(open[--row]) ? 0 : 1;
    return row;
}

void place(OpenSquares& open, int row, std::uint64_t queen) {
    open[row] = queen;
    for (int below = row + 1; below < std::ssize(open); ++below) {
        open[below] &= ~attacked_by(queen, below - row);
    }
}

/// Some image of a solution starts with each edge queen's distance from each corner, so in the
/// least image no edge queen is nearer to a corner than the top one is to the left.
void keep_edges_from_corners(OpenSquares& open, int distance) {
    const int n = static_cast<int>(open.size());
    const std::uint64_t middle = low_bits(n - distance) & ~low_bits(distance);
    const std::uint64_t sides = 1 | std::uint64_t{1} << (n - 1);
    open.front() &= middle;
    open.back() &= middle;
    for (int row = 0; row < n; ++row) {
        if ((middle >> row & 1) == 0) open[row] &= ~sides;
    }
}

/// A solution with a corner queen shares her with its transpose, which starts with the row of
/// column 1's queen where it starts with the column of row 1's. So that row is not the lesser.
void keep_ahead_of_transpose(OpenSquares& open, int second_column) {
    for (int row = 2; row < second_column; ++row) open[row] &= ~std::uint64_t{2};
}

bool fits(const Columns& solution, const OpenSquares& open) {
    return std::ranges::equal(
        solution, open, [](int column, std::uint64_t row) { return (row >> column & 1) != 0; });
}

}  // namespace

Prefixes::Prefixes(const OpenSquares& open, bool unique)
    : unique_(unique),
      rows_(row_above_choices(open, job_rows(static_cast<int>(open.size())))),
      vetted_rows_(row_above_choices(open, unvetted_rows(static_cast<int>(open.size())))),
      start_(open) {}

std::optional<OpenSquares> Prefixes::next(const std::stop_token& stop, const PassOver& pass_over) {
    if (std::optional<OpenSquares> start = std::exchange(start_, std::nullopt)) {
        if (!is_worth_entering(*start, 0, stop)) return std::nullopt;
        if (rows_ == 0) return start;
        path_.push_back({*start, start->front()});
    }
    while (!path_.empty()) {
        throw_if_stopped(stop);
        Level& level = path_.back();
        if (level.untried == 0) {
            path_.pop_back();
            continue;
        }
        const int column = std::countr_zero(level.untried);
        level.untried &= level.untried - 1;

        const int filled = static_cast<int>(path_.size());
        OpenSquares open = level.open;
        place(open, filled - 1, std::uint64_t{1} << column);
        if (unique_ && filled == 1) keep_edges_from_corners(open, column);
        if (unique_ && filled == 2 && open[0] == 1) keep_ahead_of_transpose(open, column);
        if (!is_worth_entering(open, filled, stop)) continue;
        if (pass_over && pass_over(open, filled)) continue;
        if (filled == rows_) return open;
        const std::uint64_t untried = open[filled];
        path_.push_back({std::move(open), untried});
    }
    return std::nullopt;
}

bool Prefixes::is_worth_entering(const OpenSquares& open, int filled, const std::stop_token& stop) {
    if (std::ranges::find(open, 0) != open.end()) return false;
    if (filled >= vetted_rows_ || fits(witness_, open)) return true;
    const SparsePosition position(open);
    // Failures remembered from other prefixes mislead: starting afresh was up to five times faster.
    SparseSearch search;
    SparseSearch::Attempt attempt = search.probe(position, stop);
    if (!attempt.settled) attempt.solution = search.find(position, stop);
    if (attempt.solution) witness_ = *attempt.solution;
    return attempt.solution.has_value();
}

}  // namespace nqueens::listing
