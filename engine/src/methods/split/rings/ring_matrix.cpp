#include "methods/split/rings/ring_matrix.hpp"

#include <type_traits>

namespace nqueens::split {
namespace {

/// Where each list of the table has its cells, from the start of a row set of the probes.
std::vector<std::uint32_t> table_offsets(const RingTables& tables, Lot lot) {
    std::vector<std::uint32_t> offsets;
    offsets.reserve(tables.columns.table_places.size() * lot.count);
    for (const std::uint32_t place : tables.columns.table_places) {
        for (std::size_t i = lot.first; i < lot.first + lot.count; ++i)
            offsets.push_back(tables.rows.table_places[i] * tables.columns.places + place);
    }
    return offsets;
}

std::size_t offset_of_probes(const RingTables& tables, std::size_t row_set) {
    return tables.rows.probe_places[row_set] * tables.columns.places;
}

template <class Cell>
Joined join_by_key(const RingContext& context, const RingTables& tables, Meeting meeting,
                   Cell* matrix, Workspace& workspace, const std::stop_token& stop) {
    const auto table = tables.keyed_table(meeting.table, stop);
    const auto probes = tables.keyed_probes(meeting.probes, stop);
    const std::vector<std::uint32_t> of_table = table_offsets(tables, meeting.table);
    std::vector<std::uint32_t> of_probes;
    for (const std::uint32_t place : tables.columns.probe_places) {
        for (std::size_t i = 0; i < meeting.probes.count; ++i)
            of_probes.push_back(offset_of_probes(tables, meeting.probes.first + i) + place);
    }
    const std::uint64_t reached = probes->join<Cell>(
        *table, context.kernel, {matrix, of_table, of_probes}, workspace.filtered, stop);
    if (std::is_same_v<Cell, NarrowCell> && reached > context.narrow_cell_limit)
        return Joined::overflowed;
    return reached == 0 ? Joined::all_zero : Joined::counted;
}

void join_by_lanes(const RingContext& context, const RingTables& tables, Meeting meeting,
                   NarrowCell* matrix, Workspace& workspace, const std::stop_token& stop) {
    const auto table = tables.lane_table(meeting.table, stop);
    const auto probes = tables.lane_probes(meeting.probes, stop);
    const LaneJoin join(*table, *probes, context.kernel, table_offsets(tables, meeting.table),
                        tables.columns.probe_places.size(), tables.columns.unbound_probes);
    for (std::size_t i = 0; i < meeting.probes.count; ++i) {
        join.add(i, matrix + offset_of_probes(tables, meeting.probes.first + i), workspace.filtered,
                 stop);
    }
}

}  // namespace

template <class Cell>
Joined join_meeting(const RingContext& context, const RingTables& tables, Meeting meeting,
                    Cell* matrix, Workspace& workspace, const std::stop_token& stop) {
    if constexpr (std::is_same_v<Cell, NarrowCell>) {
        if (tables.layout.by_lanes) {
            join_by_lanes(context, tables, meeting, matrix, workspace, stop);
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
