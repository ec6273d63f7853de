#include "methods/backtrack/backtrack_executor.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace nqueens::backtrack {
namespace {

/// Enough parts for 64 threads to finish together, and none much longer than a third of a
/// second. Short ones never fill their batches: a tenth of this one is 1.5 times slower at N = 15.
constexpr double enough_parts = 4096;
constexpr double shortest_part_cycles = 3e6;
constexpr double longest_part_cycles = 1e9;
constexpr int most_cut_rows = 5;
/// A whole count of so few rows is as short as a part.
constexpr int most_uncut_rows = 12;

/// Fills the next `rows` open rows with the columns that `branch` holds as digits, if they fit.
bool place_next(Position& position, int rows, std::uint64_t branch) noexcept {
    for (; rows > 0; --rows, branch /= position.size()) {
        const int row = std::countr_zero(position.unfilled());
        if (!position.place({row, static_cast<int>(branch % position.size())})) return false;
    }
    return true;
}

}  // namespace

BacktrackExecutor::BacktrackExecutor(const OpenSquares& open, Kernel kernel, bool fold,
                                     const std::stop_token& stop)
    : numbering(open, fold, stop), search_(search_for(kernel)), cuts_(numbering.prefixes().size()) {
    if (std::popcount(numbering.board.unfilled()) <= most_uncut_rows) return;
    const double cycles = expected_cycles(open);
    const double part_cycles =
        std::clamp(cycles / enough_parts, shortest_part_cycles, longest_part_cycles);
    double breadth = 0;
    for (const Prefix& each : numbering.prefixes()) breadth += static_cast<double>(each.breadth);
    cycles_per_weight_ = cycles / std::max(breadth, 1.0) / static_cast<double>(numbering.slices);
    // About a third of a row's squares are open.
    const double branching = numbering.board.size() / 3.0;
    for (auto cut = cuts_.begin(); const Prefix& prefix : numbering.prefixes()) {
        const double wanted = cycles * static_cast<double>(prefix.breadth) / breadth / part_cycles;
        const auto slices = static_cast<double>(numbering.slices);
        const auto orbits = static_cast<double>(prefix.orbits.size());
        // Where the orbits are few, every slice has a share of each.
        const double uncut = orbits < slices ? orbits * slices : orbits;
        cut->groups =
            static_cast<std::uint32_t>(std::clamp(std::ceil(wanted / slices), 1.0, orbits));
        for (double parts = orbits;
             2 * std::max(parts, uncut) < wanted && cut->rows < most_cut_rows; parts *= branching) {
            ++cut->rows;
            cut->branches *= numbering.board.size();
        }
        ++cut;
    }
}

double BacktrackExecutor::weight(Unit unit) const {
    return static_cast<double>(numbering.slice_of(unit).prefix.breadth);
}

std::uint64_t BacktrackExecutor::parts(Unit unit) const {
    const Cut cut = cuts_[unit / numbering.slices];
    return std::min<std::uint64_t>(cut.groups, numbering.slice_of(unit).orbits()) * cut.branches;
}

Total BacktrackExecutor::value(Unit unit, std::uint64_t part, const std::stop_token& stop) const {
    const Slice slice = numbering.slice_of(unit);
    const Cut cut = cuts_[unit / numbering.slices];
    Total sum = 0;
    for (std::size_t i = part / cut.branches; i < slice.orbits(); i += cut.groups) {
        std::optional<Position> position = numbering.start(slice, i);
        if (position && place_next(*position, cut.rows, part % cut.branches)) {
            sum += slice.orbit(i).size * search_(open_rows(*position), stop);
        }
    }
    return sum;
}

constexpr Plan backtrack_1{
    "backtrack-1", Method::backtrack,
    [](const OpenSquares& open, Kernel kernel, Resources offered, const std::stop_token& stop) {
        return Setup{std::make_unique<BacktrackExecutor>(open, kernel, true, stop), kernel,
                     resources_to_search(offered)};
    },
    [](Kernel kernel) {
        // One for lanes of 16 bits, and one for those of 32.
        return std::ranges::all_of(std::array{Board(11), wide_board()}, [&](const Board& board) {
            const OpenSquares open = open_squares(board);
            return agree(BacktrackExecutor(open, kernel), BacktrackExecutor(open, Kernel()));
        });
    }};

}  // namespace nqueens::backtrack
