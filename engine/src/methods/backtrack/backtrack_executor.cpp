#include "methods/backtrack/backtrack_executor.hpp"

#include <algorithm>
#include <functional>

#include "methods/backtrack/cost.hpp"

namespace nqueens::backtrack {
namespace {

/// Below this size the prefix's rows and the edges overlap, and the plan is one plain search.
constexpr int least_size_with_prefixes = 4;

/// Enough parts for 64 threads to finish together, and none much longer than a third of a
/// second. Short ones never fill their batches: a tenth of this one is 1.5 times slower at N = 15.
constexpr double enough_parts = 4096;
constexpr double shortest_part_cycles = 3e6;
constexpr double longest_part_cycles = 1e9;
constexpr int most_cut_rows = 5;
/// A whole count of so few rows is as short as a part.
constexpr int most_uncut_rows = 12;

/// Breadth misjudges a prefix by a third, so 64 shards of whole prefixes differ by 20% at N = 20.
/// Slices bring that under 10%. Both numbers are part of the plan's definition.
constexpr int least_size_with_slices = 16;
constexpr std::size_t slices_per_prefix = 8;

/// Fills the next `rows` open rows with the columns that `branch` holds as digits, if they fit.
bool place_next(Position& position, int rows, std::uint64_t branch) noexcept {
    for (; rows > 0; --rows, branch /= position.size()) {
        if (!position.place(
                {position.first_open_row(), static_cast<int>(branch % position.size())}))
            return false;
    }
    return true;
}

}  // namespace

BacktrackExecutor::BacktrackExecutor(const OpenSquares& open, Kernel kernel, bool fold)
    : board_(with_forced_queens(open)),
      search_(search_for(kernel)),
      slices_(board_.size() < least_size_with_slices ? 1 : slices_per_prefix) {
    if (board_.size() < least_size_with_prefixes) {
        entries_.push_back({{}, {}, 1});
        return;
    }
    const std::vector group = fold ? symmetries_of(board_) : std::vector{Symmetry::identity};
    orbits_ = edge_orbits(board_, group);
    for (auto first = orbits_.begin(); first != orbits_.end();) {
        const auto last = std::find_if(first, orbits_.end(), [&](const EdgeOrbit& orbit) {
            return orbit.searched.top != first->searched.top ||
                   orbit.searched.bottom != first->searched.bottom;
        });
        add_entries({first, last});
        first = last;
    }
    // Heaviest first: threads then finish together, and every K-th unit makes an even shard.
    std::ranges::stable_sort(entries_, std::greater(), &Entry::breadth);
    if (board_.open_rows().count > most_uncut_rows) {
        choose_parts(expected_cycles(open) / static_cast<double>(group.size()));
    }
}

void BacktrackExecutor::add_entries(std::span<const EdgeOrbit> orbits) {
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
        entries_.push_back({{shared.top, second, shared.bottom}, orbits, breadths[second]});
    }
}

void BacktrackExecutor::choose_parts(double cycles) {
    const double part_cycles =
        std::clamp(cycles / enough_parts, shortest_part_cycles, longest_part_cycles);
    double breadth = 0;
    for (const Entry& entry : entries_) breadth += static_cast<double>(entry.breadth);
    // About a third of a row's squares are open.
    const double branching = board_.size() / 3.0;
    for (Entry& entry : entries_) {
        const double wanted = cycles * static_cast<double>(entry.breadth) / breadth / part_cycles;
        entry.is_whole = wanted <= static_cast<double>(slices_);
        for (auto parts = static_cast<double>(entry.orbits.size());
             !entry.is_whole && 2 * parts < wanted && entry.cut_rows < most_cut_rows;
             parts *= branching) {
            ++entry.cut_rows;
            entry.branches *= board_.size();
        }
    }
}

BacktrackExecutor::Slice BacktrackExecutor::slice_of(Unit unit) const noexcept {
    const Entry& entry = entries_[unit / slices_];
    // The first slice is the longest, so it goes to each of the prefix's units in turn.
    const auto [top, second, bottom] = entry.prefix;
    const std::size_t first = (unit + top + second + bottom) % slices_;
    if (entry.orbits.size() >= slices_) return {entry, first, slices_, ~Mask{0}};
    // An orbit with a corner queen can be a twentieth of a shard, and too lonely to average out.
    static_assert(slices_per_prefix == 8);
    return {entry, 0, 1, Mask{0x01010101} << first};
}

double BacktrackExecutor::weight(Unit unit) const {
    return static_cast<double>(slice_of(unit).entry.breadth);
}

std::uint64_t BacktrackExecutor::parts(Unit unit) const {
    const Slice slice = slice_of(unit);
    return slice.entry.is_whole ? 1 : slice.orbits() * slice.entry.branches;
}

Total BacktrackExecutor::value(Unit unit, std::uint64_t part, const std::stop_token& stop) const {
    if (board_.size() < least_size_with_prefixes) return scalar_search(board_.open_rows(), stop);
    const Slice slice = slice_of(unit);
    const Entry& entry = slice.entry;
    const std::size_t begin = part / entry.branches;
    const std::size_t end = entry.is_whole ? slice.orbits() : begin + 1;
    Total sum = 0;
    for (std::size_t i = begin; i < end; ++i) {
        const EdgeOrbit& orbit = entry.orbits[slice.first + i * slice.step];
        Position position = *with_edges(board_, orbit.searched);
        if (position.place({1, entry.prefix.second}) && position.keep_only(2, slice.third_row) &&
            place_next(position, entry.cut_rows, part % entry.branches)) {
            sum += orbit.size * search_(position.open_rows(), stop);
        }
    }
    return sum;
}

constexpr Plan backtrack_1{
    "backtrack-1", Method::backtrack,
    [](const OpenSquares& open, Kernel kernel, Resources offered, const std::stop_token&) {
        return Setup{std::make_unique<BacktrackExecutor>(open, kernel), kernel,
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
