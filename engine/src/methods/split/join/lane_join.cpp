#include "methods/split/join/lane_join.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

#include "methods/split/join/cells.hpp"

namespace nqueens::split {
namespace {

std::vector<Diagonals> subsets_of(Diagonals key) {
    std::vector<Diagonals> subsets{0};
    while (subsets.back() != key) subsets.push_back((subsets.back() - key) & key);
    return subsets;
}

}  // namespace

Listed::Listed(const Lists& lists, int row_set) {
    for (int set = 0; set < lists.column_sets; ++set) add(lists.placements(row_set, set));
}

Listed::Listed(const Lists& lists) {
    for (std::size_t list = 0; list < lists.size(); ++list) add(lists.at(list));
}

void Listed::add(std::span<const Placement> found) {
    placements.insert(placements.end(), found.begin(), found.end());
    first.push_back(placements.size());
}

Listed Listed::using_only(Diagonals used, Diagonals among) const {
    if (among == 0) return *this;
    Listed kept;
    kept.placements.resize(placements.size());
    std::size_t count = 0;
    for (std::size_t set = 0; set < sets(); ++set) {
        for (const Placement& p : on(set)) {
            kept.placements[count] = p;
            count += (p.diagonals & among) == used ? 1 : 0;
        }
        kept.first.push_back(count);
    }
    kept.placements.resize(count);
    return kept;
}

LaneTable::LaneTable(const Listed& listed, int board_size, std::size_t lanes)
    : set_at(listed.sets()) {
    const auto size_of = [&](std::size_t set) { return listed.on(set).size(); };
    std::iota(set_at.begin(), set_at.end(), 0);
    std::ranges::sort(set_at, std::greater(), size_of);
    fullest = size_of(set_at.front());

    const std::size_t half = lanes / 2;
    std::vector<std::size_t> first_half;
    for (std::size_t position = 0; position < set_at.size(); position += half) {
        first_half.push_back(first_position.size());
        first_position.insert(first_position.end(), (size_of(set_at[position]) + 7) / 8, position);
    }
    first_position.resize(round_up(first_position.size(), 2));

    const std::size_t n = board_size;
    slices.resize(vectors() * 2 * n * lanes);
    for (std::size_t position = 0; position < set_at.size(); ++position) {
        const std::span<const Placement> placements = listed.on(set_at[position]);
        for (std::size_t i = 0; i < placements.size(); i += 8) {
            const std::size_t which = first_half[position / half] + i / 8;
            std::uint8_t* const bytes =
                &slices[which / 2 * 2 * n * lanes + 2 * (position % half) + which % 2];
            const std::size_t held = std::min<std::size_t>(8, placements.size() - i);
            for (std::size_t d = 0; d < 2 * n; ++d) bytes[d * lanes] = (1U << held) - 1;
            for (std::size_t bit = 0; bit < held; ++bit) {
                const Diagonals used = placements[i + bit].diagonals;
                for (Diagonals d = (used & UINT32_MAX) | used >> 32 << n; d != 0; d &= d - 1) {
                    bytes[std::countr_zero(d) * lanes] ^= 1U << bit;
                }
            }
        }
    }
    set_at.resize(round_up(set_at.size(), cell_block));
}

LaneProbes::LaneProbes(const Listed& listed, Lines own_rows, int width) : rows(own_rows) {
    for (std::size_t set = 0; set < listed.sets(); ++set) {
        const std::size_t size = listed.on(set).size();
        fullest = std::max(fullest, size);
        for (std::size_t i = 0; i < size; i += longest_run) {
            runs.push_back({static_cast<std::uint32_t>(listed.first[set] + i),
                            static_cast<std::uint16_t>(set),
                            static_cast<std::uint16_t>(std::min(longest_run, size - i))});
        }
    }
    std::ranges::sort(runs, {}, &Run::probes);

    const int pairs = (std::popcount(rows) + 1) / 2;
    entries.resize(listed.placements.size() * pairs);
    std::size_t entry = 0;
    for (Run& run : runs) {
        const auto probes = std::span(listed.placements).subspan(run.first_entry, run.probes);
        run.first_entry = entry;
        for (const Placement& p : probes) {
            for (int pair = 0; pair < pairs; ++pair) {
                const auto both = static_cast<std::uint8_t>(p.columns >> 8 * pair);
                entries[entry++] = entry_scale * ((pair * width + both / 16) * width + both % 16);
            }
        }
    }
}

LaneTables::LaneTables(const Lists& lists, Diagonals key, std::size_t lanes) {
    const Listed all(lists);
    for (const Diagonals avoided : subsets_of(key)) {
        pieces.emplace_back(all.using_only(0, avoided), lists.board.board_size(), lanes);
    }
}

std::size_t LaneTables::bytes() const noexcept {
    std::size_t sum = 0;
    for (const LaneTable& table : pieces) {
        sum += bytes_of(table.slices) + bytes_of(table.first_position) + bytes_of(table.set_at);
    }
    return sum;
}

LaneTile::LaneTile(const Lists& lists, Diagonals key) {
    for (int row_set = 0; row_set < std::ssize(lists.row_sets); ++row_set) {
        const Listed all(lists, row_set);
        std::vector<LaneProbes>& pieces = pieces_of_row_set.emplace_back();
        for (const Diagonals used : subsets_of(key)) {
            pieces.emplace_back(all.using_only(used, key), lists.row_sets[row_set],
                                lists.board.width());
        }
    }
}

std::size_t LaneTile::bytes() const noexcept {
    std::size_t sum = 0;
    for (const std::vector<LaneProbes>& pieces : pieces_of_row_set) {
        for (const LaneProbes& probes : pieces)
            sum += bytes_of(probes.entries) + bytes_of(probes.runs);
    }
    return sum;
}

}  // namespace nqueens::split
