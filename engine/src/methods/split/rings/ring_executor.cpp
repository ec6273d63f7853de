#include "methods/split/rings/ring_executor.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <functional>
#include <set>
#include <tuple>
#include <utility>

#include "base/clock.hpp"

namespace nqueens::split {

RingExecutor::RingExecutor(int board_size, Kernel kernel, Resources offered, const Tuning& tuning)
    : JoinExecutor(kernel), narrow_cell_limit_(tuning.narrow_cell_limit), numbering_(board_size) {
    double thread_bytes = 1, all_bytes = 0, wanted_bytes = 0;
    for (const RingSplit& split : numbering_.splits()) {
        const RingLayout& layout =
            layouts_.emplace_back(board_size, split, kernel_.lanes(), tuning);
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
    for (std::size_t i = 0; i < layouts_.size(); ++i) {
        const auto rows = static_cast<double>(numbering_.splits()[i].bracelets[odd].size());
        // Heavy light probes are on the even rows, which the order keeps together as it is.
        const bool keeps_all = layouts_[i].colours[layouts_[i].heavy].table_row_parity == odd;
        kept_rows_.push_back(static_cast<int>(
            keeps_all ? rows : std::min(cache / 1.5 / layouts_[i].probe_bytes, rows)));
    }
    if (is_short && cache >= all_bytes) put_heaviest_first();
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
    using Kind = Preparation::Kind;
    successors_.resize(units() + 1);
    std::set<std::array<int, 6>> listed;
    Unit previous = units();
    for (const auto& [_, unit] : order) {
        successors_[std::exchange(previous, unit)] = unit;
        const RingPart part = part_of(unit, 0);
        const Folding folding = numbering_.splits()[part.box.split].folding;
        for (const auto& [colour, is_table] :
             {std::pair{dark, false}, {light, false}, {dark, true}, {light, true}}) {
            const RingColour& c = layouts_[part.box.split].colours[colour];
            const Block columns = is_table ? part.box.columns[c.table_column_parity]
                                           : part.strips[other(c.table_column_parity)];
            const int rows =
                part.box.rows[is_table ? c.table_row_parity : other(c.table_row_parity)];
            const int owner = folding == Folding::balanced ? 0 : static_cast<int>(colour);
            const std::array name{static_cast<int>(part.box.split),
                                  owner,
                                  is_table ? 1 : 0,
                                  rows,
                                  columns.first,
                                  columns.end};
            if (!columns.is_empty() && listed.insert(name).second)
                preparations_.push_back({part, colour, is_table ? Kind::table : Kind::probes});
        }
        const std::array name{static_cast<int>(part.box.split),
                              -1,
                              0,
                              0,
                              part.strips[even].first,
                              part.strips[odd].first};
        if (listed.insert(name).second) preparations_.push_back({part, dark, Kind::lookups});
    }
    std::ranges::stable_sort(preparations_, std::greater(), [&](const Preparation& each) {
        return layouts_[each.part.box.split].colours[each.colour].probe_depth;
    });
}

void RingExecutor::prepare(std::uint64_t index, const std::stop_token& stop) const {
    const auto& [part, colour, kind] = preparations_[index];
    const RingContext context = context_of(part.box.split);
    if (kind == Preparation::Kind::lookups) return load_lookups(context, part.strips);
    const RingTables tables(context, colour, part.box, part.strips);
    for (const Meeting meeting : tables.meetings()) {
        kind == Preparation::Kind::table ? tables.load_table(meeting.table, stop)
                                         : tables.load_probes(meeting.probes, stop);
    }
}

/// Probes are the dearest to build. So for each block of odd columns, as many bracelets of odd rows
/// as the cache keeps meet all the even rows and columns before the next ones start.
std::optional<Unit> RingExecutor::next_unit(std::optional<Unit> previous) const {
    if (!successors_.empty()) return successors_[previous.value_or(units())];
    if (!previous) return 0;
    RingUnit at = numbering_.at(*previous);
    const RingSplit& split = numbering_.splits()[at.split];
    const int kept = std::max(kept_rows_[at.split], 1);
    const int first = at.rows[odd] / kept * kept;
    const int top = static_cast<int>(split.bracelets[even].size()) - 1;
    const auto lowest = [&](int block) { return split.folding == Folding::balanced ? block : 0; };
    const auto [rank, block, odd_block] =
        std::tuple(at.rows[even], at.blocks[even], at.blocks[odd]);
    const std::array<RingUnit, 5> choices{{
        {at.split, {rank, (at.rows[odd] + 1) % kept == 0 ? INT_MAX : at.rows[odd] + 1}, at.blocks},
        {at.split, {rank, first}, {block + 1, odd_block}},
        {at.split, {rank - 1, first}, {lowest(odd_block), odd_block}},
        {at.split, {top, first + kept}, {lowest(odd_block), odd_block}},
        {at.split, {top, 0}, {lowest(odd_block + 1), odd_block + 1}},
    }};
    for (const RingUnit& next : choices) {
        const int rows = next.rows[even];
        if (rows >= 0 && next.rows[odd] < split.ranks_with(rows, odd) &&
            next.blocks[even] < split.blocks_with(rows, even) &&
            next.blocks[odd] < split.blocks_with(rows, odd)) {
            return numbering_.number_of(next);
        }
    }
    if (++at.split == layouts_.size()) return std::nullopt;
    return numbering_.number_of(
        {at.split,
         {static_cast<int>(numbering_.splits()[at.split].bracelets[even].size()) - 1, 0},
         {}});
}

std::span<const Block> RingExecutor::strips_of(const RingBox& box, Parity parity) const {
    const std::vector<Block>& strips = layouts_[box.split].strips[parity];
    return {std::ranges::lower_bound(strips, box.columns[parity].first, {}, &Block::first),
            std::ranges::lower_bound(strips, box.columns[parity].end, {}, &Block::first)};
}

RingPart RingExecutor::part_of(Unit unit, std::uint64_t part) const {
    RingPart found{box_of(unit), {}};
    for (const Parity parity : {odd, even}) {
        const std::span<const Block> strips = strips_of(found.box, parity);
        const Block strip = found.strips[parity] = strips[part % strips.size()];
        found.box.columns[parity] = {strip.first,
                                     std::min(strip.end, found.box.columns[parity].end)};
        part /= strips.size();
    }
    found.box = trimmed(numbering_.splits()[found.box.split], found.box);
    return found;
}

RingContext RingExecutor::context_of(std::size_t split) const {
    return {numbering_.splits()[split], layouts_[split], kernel_, *cache_, narrow_cell_limit_};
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

Total RingExecutor::value(Unit unit, std::uint64_t part, const std::stop_token& stop) const {
    const RingPart found = part_of(unit, part);
    const RingContext context = context_of(found.box.split);
    if (found.box.columns[odd].is_empty()) return 0;
    return workspaces_.lend(
        [&](Workspace& workspace) { return ring_sum(context, found, workspace, stop); });
}

/// Building lists is timed apart, and shared out among the parts that read them in a whole run. A
/// long part is nearly all joins, and one meeting of each colour stands for them.
double RingExecutor::try_part(Unit unit, std::uint64_t part, std::uint64_t draw,
                              const std::stop_token& stop) const {
    constexpr double long_part_cycles = 1e9;
    const double start = thread_cpu_seconds();
    const auto seconds_of = [](const auto& work) {
        const double before = thread_cpu_seconds();
        work();
        return thread_cpu_seconds() - before;
    };
    const RingPart found = part_of(unit, part);
    if (found.box.columns[odd].is_empty()) return 1;
    const RingContext context = context_of(found.box.split);
    const bool is_long = weight(unit) > long_part_cycles * static_cast<double>(parts(unit));
    const int kept = kept_rows_[found.box.split];
    const double table_uses =
        std::clamp(context.split.ranks_with(found.box.rows[even], odd), 1, std::max(kept, 1));
    const double probe_uses = kept == 0 ? 1
                                        : static_cast<double>(context.split.bracelets[even].size() *
                                                              context.split.blocks[even].size()) /
                                              3;

    double seconds = 0;
    for (const Colour colour : {dark, light}) {
        if (colour == light && is_own_mirror_image(context.split, found.box)) break;
        const RingTables tables(context, colour, found.box, found.strips);
        std::vector<Meeting> meetings = tables.meetings();
        std::vector<Meeting> by_row;
        for (const Meeting meeting : meetings)
            by_row.insert(by_row.end(), meeting.table.count * meeting.probes.count, meeting);
        if (is_long) meetings = {by_row[draw % by_row.size()]};
        for (const Meeting meeting : meetings) {
            const auto times = [&](std::size_t some, std::size_t all) {
                return is_long ? static_cast<double>(all) / static_cast<double>(some) : 1;
            };
            seconds += seconds_of([&] { tables.load_table(meeting.table, stop); }) *
                       times(meeting.table.count, tables.rows.table.sets.size()) / table_uses;
            seconds += seconds_of([&] { tables.load_probes(meeting.probes, stop); }) *
                       times(meeting.probes.count, tables.rows.probes.sets.size()) /
                       std::max(probe_uses, 1.0);
            if (!is_long) continue;
            seconds += workspaces_.lend([&](Workspace& workspace) {
                NarrowCell* const matrix = empty_matrix<NarrowCell>(tables, colour, workspace);
                return seconds_of(
                    [&] { join_meeting(context, tables, meeting, matrix, workspace, stop); });
            }) * times(meeting.table.count * meeting.probes.count, by_row.size());
        }
    }
    if (!is_long) seconds += seconds_of([&] { static_cast<void>(value(unit, part, stop)); });
    return seconds / (thread_cpu_seconds() - start);
}

}  // namespace nqueens::split
