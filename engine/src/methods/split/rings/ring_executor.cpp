#include "methods/split/rings/ring_executor.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>
#include <utility>

namespace nqueens::split {

RingExecutor::RingExecutor(int board_size, Kernel kernel, Resources offered, const Tuning& tuning)
    : JoinExecutor(kernel, tuning), numbering_(board_size) {
    double thread_bytes = 1, all_bytes = 0, wanted_bytes = 0;
    for (const RingSplit& split : numbering_.splits()) {
        const RingLayout& layout = layouts_.emplace_back(split, kernel_.lanes, tuning);
        thread_bytes = std::max(thread_bytes, layout.thread_bytes);
        all_bytes += layout.split_bytes;
        wanted_bytes = std::max(wanted_bytes, layout.split_bytes);
    }
    // With fewer units a thread than this, the order decides how evenly the threads finish.
    constexpr Unit few_units = 64;
    const bool is_short = offered.threads > 4 && units() < few_units * offered.threads;
    // The layout's figures leave out the tables that end early, at the even rows' rank.
    constexpr double model_margin = 3;
    // The promise is 1 GiB a thread, and the figures are only estimates.
    constexpr std::uint64_t most_bytes_per_thread = 920 << 20;
    const double least = 1.5 * thread_bytes;
    offered.memory_bytes = std::min(
        offered.memory_bytes,
        offered.threads * std::max(most_bytes_per_thread, static_cast<std::uint64_t>(least)));
    const double cache =
        share_out(offered, thread_bytes, model_margin * (is_short ? all_bytes : wanted_bytes));
    for (std::size_t i = 0; i < layouts_.size(); ++i) kept_rows_.push_back(rows_kept_in(cache, i));
    if (is_short && cache >= all_bytes) put_heaviest_first();
}

int RingExecutor::rows_kept_in(double cache_bytes, std::size_t split) const {
    const RingLayout& layout = layouts_[split];
    const auto rows = static_cast<double>(numbering_.splits()[split].bracelets[odd].size());
    // Heavy light probes are on the even rows, which the order keeps together as it is.
    const bool keeps_all = layout.colours[layout.heavy].table_row_parity == odd;
    return static_cast<int>(keeps_all ? rows
                                      : std::min(cache_bytes / 1.5 / layout.probe_bytes, rows));
}

/// Threads would wait for one another's tables, so those are all built first. The first split has
/// the shortest lists, and half its units keep the threads busy until the longest are ready.
void RingExecutor::put_heaviest_first() {
    std::vector<std::pair<double, Unit>> order;
    for (Unit unit = 0; unit < units(); ++unit) order.emplace_back(-weight(unit), unit);
    const auto first_split = std::ranges::partition_point(
        order, [&](const auto& each) { return numbering_.at(each.second).split == 0; });
    std::sort(order.begin(), first_split);
    std::sort(order.begin() + (first_split - order.begin()) / 2, order.end());
    successors_.resize(units() + 1);
    std::vector<RingPart> parts;
    for (Unit previous = units(); const auto& [_, unit] : order) {
        successors_[std::exchange(previous, unit)] = unit;
        parts.push_back(part_of(unit, 0));
    }
    list_preparations(parts);
}

/// Each table, lot of probes and set of lookups that the parts read, once.
void RingExecutor::list_preparations(std::span<const RingPart> parts) {
    std::multimap<double, Work, std::greater<>> longest_first;
    std::set<std::array<int, 6>> listed;
    for (const RingPart& part : parts) {
        const auto add = [&](Colour colour, const std::array<int, 6>& name, const auto& work) {
            if (listed.insert(name).second)
                longest_first.emplace(part.layout.colours[colour].probes.depth, work);
        };
        const int split = part.split.even_even_queens;
        for (const Role role : {Role::probes, Role::table}) {
            for (const Colour colour : {dark, light}) {
                const RingColour& c = part.layout.colours[colour];
                const bool is_table = role == Role::table;
                const Block columns = is_table ? part.box.columns[c.table_column_parity]
                                               : part.strips[other(c.table_column_parity)];
                const int rows =
                    part.box.rows[is_table ? c.table_row_parity : other(c.table_row_parity)];
                if (columns.is_empty()) continue;
                // The balanced split's colours have the same queens, and share their lists.
                add(colour,
                    {split, c.queens(), static_cast<int>(role), rows, columns.first, columns.end},
                    [=](Joiner& joiner) {
                        const RingMatrix matrix(part, colour);
                        for (const Meeting meeting : matrix.meetings())
                            joiner.load(matrix.layout, role, matrix.scope_of(meeting, role));
                    });
            }
        }
        add(dark, {split, -1, part.strips[even].first, part.strips[odd].first},
            [=](Joiner& joiner) { column_choices(part, joiner.cache); });
    }
    for (auto& [depth, work] : longest_first) preparations_.push_back(std::move(work));
}

std::optional<Unit> RingExecutor::next_unit(std::optional<Unit> previous) const {
    if (!successors_.empty()) return successors_[previous.value_or(units())];
    if (!previous) return 0;
    const RingUnit at = numbering_.at(*previous);
    return unit_after(numbering_, at, std::max(kept_rows_[at.split], 1));
}

std::span<const Block> RingExecutor::strips_of(const RingBox& box, Parity parity) const {
    const std::vector<Block>& strips = layouts_[box.split].strips[parity];
    return {std::ranges::lower_bound(strips, box.columns[parity].first, {}, &Block::first),
            std::ranges::lower_bound(strips, box.columns[parity].end, {}, &Block::first)};
}

RingPart RingExecutor::part_of(Unit unit, std::uint64_t part) const {
    const RingBox box = box_of(unit);
    RingPart found{numbering_.splits()[box.split], layouts_[box.split], box};
    for (const Parity parity : {odd, even}) {
        const std::span<const Block> strips = strips_of(found.box, parity);
        const Block strip = found.strips[parity] = strips[part % strips.size()];
        found.box.columns[parity] = {strip.first,
                                     std::min(strip.end, found.box.columns[parity].end)};
        part /= strips.size();
    }
    found.box = trimmed(found.split, found.box);
    return found;
}

double RingExecutor::weight(Unit unit) const {
    const RingSplit& split = numbering_.splits()[box_of(unit).split];
    const RingBox box = trimmed(split, box_of(unit));
    double cells = is_own_mirror_image(split, box) ? 0.5 : 1;
    for (const Parity parity : {even, odd}) {
        cells *= static_cast<double>(split.bracelets[parity][box.rows[parity]].size()) *
                 sets_in(split.bracelets[parity], box.columns[parity]);
    }
    return 1000 + cells * layouts_[box.split].cycles;
}

std::uint64_t RingExecutor::parts(Unit unit) const {
    const RingBox box = box_of(unit);
    return strips_of(box, even).size() * strips_of(box, odd).size();
}

Total RingExecutor::sum(Unit unit, std::uint64_t part, Joiner& joiner, bool is_wide) const {
    const RingPart found = part_of(unit, part);
    if (found.box.columns[odd].is_empty()) return 0;
    return is_wide ? ring_sum<WideCell>(found, joiner) : ring_sum<NarrowCell>(found, joiner);
}

std::vector<std::uint8_t> RingExecutor::pick(Unit unit, std::span<const Total> tickets,
                                             const std::stop_token& stop) const {
    const auto gather = [&](auto& cells, Joiner& joiner) {
        for (std::uint64_t part = 0; part < parts(unit); ++part) {
            const RingPart found = part_of(unit, part);
            if (!found.box.columns[odd].is_empty()) gather_ring(found, joiner, cells);
        }
    };
    const Board empty(numbering_.splits().front().board_size);
    return pick_from(gather, open_squares(empty), tickets, stop);
}

/// Building lists is shared out among the parts that read them in a whole run. A long part is
/// nearly all joins, and one meeting of each colour stands for them.
double RingExecutor::time_part(Unit unit, std::uint64_t part, std::uint64_t draw,
                               const std::stop_token& stop) const {
    constexpr double long_part_cycles = 1e9;
    const RingPart found = part_of(unit, part);
    const RingSplit& split = found.split;
    const int kept = kept_rows_[found.box.split];
    const double table_uses =
        std::clamp(split.ranks_with(found.box.rows[even], odd), 1, std::max(kept, 1));
    const auto readers =
        static_cast<double>(split.bracelets[even].size() * split.blocks[even].size());
    const By<Role, double> shares{1 / table_uses, kept == 0 ? 1 : std::min(3 / readers, 1.0)};
    if (found.box.columns[odd].is_empty() ||
        weight(unit) <= long_part_cycles * static_cast<double>(parts(unit)))
        return seconds_of([&](Joiner& joiner) { sum_that_fits(unit, part, joiner); }, shares, stop);

    double seconds = 0;
    for (const Colour colour : {dark, light}) {
        if (colour == light && is_own_mirror_image(split, found.box)) break;
        const RingMatrix matrix(found, colour);
        std::vector<Meeting> by_row;
        for (const Meeting each : matrix.meetings())
            by_row.insert(by_row.end(), each[Role::table].count * each[Role::probes].count, each);
        const Meeting meeting = by_row[draw % by_row.size()];
        const double times =
            1.0 * by_row.size() / (meeting[Role::table].count * meeting[Role::probes].count);
        // A lot is built once for all its meetings.
        By<Role, double> of_lots = shares;
        for (const Role role : {Role::table, Role::probes})
            of_lots[role] *= matrix.rows.side(role).sets.size() / times / meeting[role].count;
        const auto join = [&](Joiner& joiner) {
            // Only the time is wanted, so a cell may wrap.
            joiner.narrow_cell_limit = UINT64_MAX;
            matrix.join(meeting, joiner.zeroed_cells<NarrowCell>(colour, matrix.cells()), joiner);
        };
        seconds += times * seconds_of(join, of_lots, stop);
    }
    return seconds;
}

}  // namespace nqueens::split
