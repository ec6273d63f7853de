#include "backtrack/backtrack_plan.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace nqueens::backtrack {
namespace {

/// Below this size the prefix's rows and the edges overlap, and the plan is one plain search.
constexpr int least_size_with_prefixes = 4;

/// A search of 9 open rows takes microseconds, of 13 under a millisecond, and of 17 half a second.
constexpr int tiny_rows = 9;
constexpr int short_rows = 13;
constexpr int long_rows = 17;
constexpr int most_cut_rows = 5;
/// Enough for 64 threads to finish together.
constexpr std::size_t enough_parts = 1000;

}  // namespace

BacktrackPlan::BacktrackPlan(const OpenSquares& open, Kernel kernel, bool fold)
    : board_(with_forced_queens(open)), search_(search_for(kernel)) {
    if (board_.size() < least_size_with_prefixes) {
        units_.push_back({{}, {}, 1});
        return;
    }
    orbits_ = edge_orbits(board_, fold ? symmetries_of(board_) : std::vector{Symmetry::identity});
    for (auto first = orbits_.begin(); first != orbits_.end();) {
        const auto last = std::find_if(first, orbits_.end(), [&](const EdgeOrbit& orbit) {
            return orbit.searched.top != first->searched.top ||
                   orbit.searched.bottom != first->searched.bottom;
        });
        add_units({first, last});
        first = last;
    }
    // Heaviest first: threads then finish together, and every K-th unit makes an even shard.
    std::ranges::stable_sort(units_, std::greater(), &Entry::breadth);
    choose_parts();
}

void BacktrackPlan::add_units(std::span<const EdgeOrbit> orbits) {
    std::vector<Total> breadths(board_.size());
    for (const EdgeOrbit& orbit : orbits) {
        const Position edges = *with_edges(board_, orbit.searched);
        for (int second = 0; second < board_.size(); ++second) {
            if (Position all = edges; all.place({1, second})) breadths[second] += all.breadth();
        }
    }
    const Edges shared = orbits.front().searched;
    for (int second = 0; second < board_.size(); ++second) {
        if (breadths[second] == 0) continue;
        units_.push_back({{shared.top, second, shared.bottom}, orbits, breadths[second]});
    }
}

void BacktrackPlan::choose_parts() {
    if (orbits_.empty()) return;
    const int rows = with_edges(board_, orbits_.back().searched)->open_rows().count - 1;
    if (rows <= tiny_rows) return;
    cut_rows_ = std::clamp(rows - long_rows, 0, most_cut_rows);
    if (orbits_.size() < enough_parts && rows >= short_rows) cut_rows_ = std::max(cut_rows_, 2);
    for (int i = 0; i < cut_rows_; ++i) branches_ *= board_.size();
    Total breadth = 0;
    for (const Entry& entry : units_) breadth += entry.breadth;
    broadest_whole_ = rows > short_rows || cut_rows_ > 0 ? 0 : breadth / enough_parts;
}

double BacktrackPlan::weight(Unit unit) const { return static_cast<double>(units_[unit].breadth); }

std::uint64_t BacktrackPlan::parts(Unit unit) const {
    return units_[unit].breadth > broadest_whole_ ? units_[unit].orbits.size() * branches_ : 1;
}

Total BacktrackPlan::value(Unit unit, std::uint64_t part, const std::stop_token& stop) const {
    if (board_.size() < least_size_with_prefixes) return scalar_search(board_.open_rows(), stop);
    const Entry& entry = units_[unit];
    Total sum = 0;
    for (const EdgeOrbit& orbit : entry.breadth > broadest_whole_
                                      ? entry.orbits.subspan(part / branches_, 1)
                                      : entry.orbits) {
        Position position = *with_edges(board_, orbit.searched);
        if (!position.place({1, entry.prefix.second})) continue;
        sum += orbit.size * count_branch(position, part % branches_, stop);
    }
    return sum;
}

/// `branch` holds the columns of the next `cut_rows_` queens, as digits.
Total BacktrackPlan::count_branch(Position position, std::uint64_t branch,
                                  const std::stop_token& stop) const {
    for (int i = 0; i < cut_rows_; ++i, branch /= board_.size()) {
        const Square next{position.first_open_row(), static_cast<int>(branch % board_.size())};
        if (!position.place(next)) return 0;
    }
    return search_(position.open_rows(), stop);
}

}  // namespace nqueens::backtrack
