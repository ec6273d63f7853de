#include "split/lane_join.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

#include "split/cells.hpp"

namespace nqueens::split {

LaneTable::LaneTable(const Lists& lists, std::size_t lanes) : set_at(lists.column_sets) {
    std::vector<Diagonals> placements;
    std::vector<std::size_t> first{0};
    for (int set = 0; set < lists.column_sets; ++set) {
        for (const Placement& p : lists.placements(0, set)) placements.push_back(p.diagonals);
        first.push_back(placements.size());
    }
    const auto size_of = [&](std::size_t set) { return first[set + 1] - first[set]; };
    std::iota(set_at.begin(), set_at.end(), 0);
    std::ranges::sort(set_at, std::greater(), size_of);

    const std::size_t half = lanes / 2;
    fullest = set_at.empty() ? 0 : size_of(set_at.front());
    std::vector<std::size_t> first_half;
    for (std::size_t position = 0; position < set_at.size(); position += half) {
        first_half.push_back(first_position.size());
        first_position.insert(first_position.end(), (size_of(set_at[position]) + 7) / 8, position);
    }
    first_position.resize(round_up(first_position.size(), 2));

    const std::size_t n = lists.board.board_size();
    slices.resize(vectors() * 2 * n * lanes);
    for (std::size_t position = 0; position < set_at.size(); ++position) {
        const std::size_t set = set_at[position];
        for (std::size_t i = 0; i < size_of(set); i += 8) {
            const std::size_t which = first_half[position / half] + i / 8;
            std::uint8_t* const bytes =
                &slices[which / 2 * 2 * n * lanes + 2 * (position % half) + which % 2];
            const std::size_t held = std::min<std::size_t>(8, size_of(set) - i);
            for (std::size_t d = 0; d < 2 * n; ++d) bytes[d * lanes] = (1U << held) - 1;
            for (std::size_t bit = 0; bit < held; ++bit) {
                const Diagonals used = placements[first[set] + i + bit];
                for (Diagonals d = (used & UINT32_MAX) | used >> 32 << n; d != 0; d &= d - 1) {
                    bytes[std::countr_zero(d) * lanes] ^= 1U << bit;
                }
            }
        }
    }
}

LaneProbes::LaneProbes(const Lists& lists, int row_set) : rows(lists.row_sets[row_set]) {
    const int pairs = (std::popcount(rows) + 1) / 2;
    const int width = lists.board.width();
    std::vector<std::uint16_t> unsorted;
    for (int set = 0; set < lists.column_sets; ++set) {
        const std::span<const Placement> placements = lists.placements(row_set, set);
        fullest = std::max(fullest, placements.size());
        for (std::size_t i = 0; i < placements.size(); i += longest_run) {
            runs.push_back(
                {static_cast<std::uint32_t>(unsorted.size() + i * pairs),
                 static_cast<std::uint16_t>(set),
                 static_cast<std::uint16_t>(std::min(longest_run, placements.size() - i))});
        }
        for (const Placement& p : placements) {
            for (int pair = 0; pair < pairs; ++pair) {
                const auto both = static_cast<std::uint8_t>(p.columns >> 8 * pair);
                unsorted.push_back(entry_scale * ((pair * width + both / 16) * width + both % 16));
            }
        }
    }
    std::ranges::sort(runs, {}, &Run::probes);
    entries.reserve(unsorted.size());
    for (Run& run : runs) {
        const auto from = unsorted.begin() + run.first_entry;
        run.first_entry = entries.size();
        entries.insert(entries.end(), from, from + run.probes * pairs);
    }
}

LaneTile::LaneTile(const Lists& lists) {
    for (int row_set = 0; row_set < std::ssize(lists.row_sets); ++row_set) {
        of_row_set.emplace_back(lists, row_set);
    }
}

std::size_t LaneTile::bytes() const noexcept {
    std::size_t sum = 0;
    for (const LaneProbes& probes : of_row_set)
        sum += bytes_of(probes.entries) + bytes_of(probes.runs);
    return sum;
}

}  // namespace nqueens::split
