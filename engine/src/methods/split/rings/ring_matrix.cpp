#include "methods/split/rings/ring_matrix.hpp"

#include <algorithm>
#include <array>
#include <type_traits>

#include "base/stop.hpp"

namespace nqueens::split {
namespace {

/// The table's lists whose column sets have the edge, or those that lack it. A join counts along
/// the table, so its cells are transposed into the matrix, where a row runs along the probes.
struct Segment {
    Segment(const RingTables& tables, Lot lot, bool edge)
        : met(edge ? tables.columns.probe_places.size() : tables.columns.unbound_probes) {
        const Axis& columns = tables.columns;
        for (std::size_t set = 0; set < columns.table_places.size(); ++set) {
            for (std::size_t i = 0; i < lot.count && columns.table.edges[set] == edge; ++i) {
                lists.push_back(set * lot.count + i);
                offsets.push_back(tables.rows.table_places[lot.first + i] * columns.places +
                                  columns.table_places[set]);
            }
        }
        offsets.resize(round_up(offsets.size(), cell_block), tables.rows.places * columns.places);
    }

    std::size_t met;  ///< How many of the probes' column sets it meets.
    std::vector<std::uint32_t> lists;
    std::vector<std::uint32_t> offsets;  ///< In the matrix. Padding goes past its last row.
};

/// An odd number of cache lines, so that a column does not crowd one set of the cache.
constexpr std::size_t stride_for(std::size_t cells) noexcept { return round_up(cells, 32) | 32; }

template <class Cell>
Cell* rows_of_probes(const RingTables& tables, Cell* matrix, std::size_t row_set) {
    return matrix + tables.rows.probe_places[row_set] * tables.columns.places;
}

template <class Cell>
Joined join_by_key(const RingContext& context, const RingTables& tables, Meeting meeting,
                   Cell* matrix, Workspace& workspace, const std::stop_token& stop) {
    const auto table = tables.keyed_table(meeting.table, stop);
    const auto probes = tables.keyed_probes(meeting.probes, stop);
    const std::array segments{Segment(tables, meeting.table, false),
                              Segment(tables, meeting.table, true)};
    std::vector<std::uint32_t> of_table(segments[0].lists.size() + segments[1].lists.size());
    std::size_t width = 0;
    for (const Segment& segment : segments) {
        for (std::size_t i = 0; i < segment.lists.size(); ++i)
            of_table[segment.lists[i]] = width + i;
        width += segment.offsets.size();
    }
    const std::size_t stride = stride_for(width), height = round_up(segments[1].met, cell_block);
    std::vector<std::uint32_t> of_probes;
    for (const std::uint32_t place : tables.columns.probe_places) {
        for (std::size_t i = 0; i < meeting.probes.count; ++i)
            of_probes.push_back((i * height + place) * stride);
    }

    const std::size_t size = meeting.probes.count * height * stride;
    Cell* const counts = room_for(size, std::get<std::vector<Cell>>(workspace.spare));
    std::fill_n(counts, size, 0);
    const std::uint64_t reached = probes->join<Cell>(
        *table, context.kernel, {counts, of_table, of_probes}, workspace.chunks, stop);
    if (std::is_same_v<Cell, NarrowCell> && reached > context.narrow_cell_limit)
        return Joined::overflowed;
    for (std::size_t i = 0; i < meeting.probes.count; ++i) {
        CellRows<Cell> from{counts + i * height * stride, stride};
        for (const Segment& segment : segments) {
            Cell* const to = rows_of_probes(tables, matrix, meeting.probes.first + i);
            if constexpr (std::is_same_v<Cell, NarrowCell>) {
                context.kernel.transpose(from, round_up(segment.met, cell_block), segment.offsets,
                                         to, false);
            } else {
                plain_transpose(from, round_up(segment.met, cell_block), segment.offsets, to);
            }
            from.cells += segment.offsets.size();
        }
    }
    return reached == 0 ? Joined::all_zero : Joined::counted;
}

void join_by_lanes(const RingContext& context, const RingTables& tables, Meeting meeting, bool edge,
                   NarrowCell* matrix, Workspace& workspace, const std::stop_token& stop) {
    const Segment segment(tables, meeting.table, edge);
    if (segment.lists.empty() || segment.met == 0) return;
    const auto table = tables.lane_tables(meeting.table, edge, stop);
    const auto tile = tables.lane_probes(meeting.probes, stop);
    std::vector<std::uint32_t> of_position = segment.offsets;
    std::vector<std::uint32_t> row_of_set = tables.columns.probe_places;
    row_of_set.resize(tables.columns.probes.sets.size(), segment.met);

    const std::size_t stride = stride_for(segment.lists.size()),
                      height = round_up(segment.met, cell_block);
    const CellRows<NarrowCell> counts{
        room_for(height * stride, std::get<std::vector<NarrowCell>>(workspace.spare)), stride};
    std::vector<LaneProbes::Run> runs;
    for (std::size_t piece = 0; piece < table->pieces.size(); ++piece) {
        const LaneTable& sliced = table->pieces[piece];
        for (std::size_t i = 0; i < segment.lists.size(); ++i)
            of_position[i] = segment.offsets[sliced.set_at[i]];
        for (std::size_t i = 0; i < meeting.probes.count; ++i) {
            throw_if_stopped(stop);
            const LaneProbes& probes = tile->pieces_of_row_set[i][piece];
            runs.resize(probes.runs.size());
            std::size_t wanted = 0;
            for (LaneProbes::Run run : probes.runs) {
                run.column_set = row_of_set[run.column_set];
                runs[wanted] = run;
                wanted += run.column_set < segment.met ? 1 : 0;
            }
            std::fill_n(counts.cells, height * stride, 0);
            if (wanted > 0) {
                context.kernel.count_lanes(sliced, tables.layout.probe_board, probes,
                                           std::span(runs).first(wanted), counts);
            }
            context.kernel.transpose(counts, height, of_position,
                                     rows_of_probes(tables, matrix, meeting.probes.first + i),
                                     piece > 0);
        }
    }
}

}  // namespace

std::size_t matrix_size(const RingTables& tables) {
    return (tables.rows.places + tables.rows.probe_places.size()) * tables.columns.places;
}

template <class Cell>
Joined join_meeting(const RingContext& context, const RingTables& tables, Meeting meeting,
                    Cell* matrix, Workspace& workspace, const std::stop_token& stop) {
    if constexpr (std::is_same_v<Cell, NarrowCell>) {
        if (tables.layout.by_lanes) {
            for (const bool edge : {false, true})
                join_by_lanes(context, tables, meeting, edge, matrix, workspace, stop);
            return Joined::counted;
        }
    }
    return join_by_key(context, tables, meeting, matrix, workspace, stop);
}

template Joined join_meeting(const RingContext&, const RingTables&, Meeting, NarrowCell*,
                             Workspace&, const std::stop_token&);
template Joined join_meeting(const RingContext&, const RingTables&, Meeting, WideCell*, Workspace&,
                             const std::stop_token&);

}  // namespace nqueens::split
