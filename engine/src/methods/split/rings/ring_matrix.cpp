#include "methods/split/rings/ring_matrix.hpp"

#include <algorithm>
#include <type_traits>

namespace nqueens::split {
namespace {

/// Even lots of at most `most` sets. A bracelet's sets without the edge come first.
std::vector<Lot> lots_of(const Side& side, std::size_t most) {
    std::vector<Lot> lots;
    std::size_t first = 0;
    for (const bool edge : {false, true}) {
        const std::size_t end = first + std::ranges::count(side.edges, edge);
        for (std::size_t left = (end - first + most - 1) / most; left > 0; --left) {
            lots.push_back({first, (end - first) / left, edge});
            first += lots.back().count;
        }
    }
    return lots;
}

}  // namespace

RingMatrix::RingMatrix(const RingPart& part, Colour colour)
    : layout(part.layout.colours[colour]),
      rows(part.split, colour, layout.table_row_parity, row_blocks(part.box), row_blocks(part.box)),
      columns(part.split, colour, layout.table_column_parity, part.box.columns, part.strips,
              cell_block) {}

std::vector<Meeting> RingMatrix::meetings() const {
    std::vector<Meeting> all;
    for (const Lot table : lots_of(rows.table, layout.table_rows)) {
        for (const Lot probes : lots_of(rows.probes, layout.probe_rows)) {
            if (table.edge || !probes.edge) all.push_back({table, probes});
        }
    }
    return all;
}

Scope RingMatrix::scope_of(Meeting meeting, Role role) const {
    const auto sets = std::span(rows.side(role).sets).subspan(meeting[role].first);
    return {{sets.data(), sets.data() + meeting[role].count},
            columns.side(role).sets,
            columns.side(role).edges};
}

template <class Cell>
bool RingMatrix::join(Meeting meeting, Cell* cells, Joiner& joiner) const {
    const auto of_rows = [&](const std::vector<std::uint32_t>& places, Lot lot) {
        Offsets offsets;
        for (const std::uint32_t place : std::span(places).subspan(lot.first, lot.count))
            offsets.push_back(place * columns.places);
        return offsets;
    };
    const Offsets of_table =
        list_offsets(of_rows(rows.table_places, meeting[Role::table]), columns.table_places);
    const Offsets of_probe_rows = of_rows(rows.probe_places, meeting[Role::probes]);
    const Scope table = scope_of(meeting, Role::table), probes = scope_of(meeting, Role::probes);
    if constexpr (std::is_same_v<Cell, NarrowCell>) {
        if (layout.by_lanes) {
            const LaneJoin lanes(joiner.get<LaneTable>(layout, table),
                                 joiner.get<LaneProbes>(layout, probes), joiner.kernel, of_table,
                                 columns.probe_places.size(), columns.unbound_probes);
            for (std::size_t i = 0; i < of_probe_rows.size(); ++i)
                lanes.add(i, cells + of_probe_rows[i], joiner.workspace.filters, joiner.stop);
            return true;
        }
    }
    return joiner.join_by_key<Cell>(
        layout, table, probes,
        {cells, of_table, list_offsets(of_probe_rows, columns.probe_places)});
}

template bool RingMatrix::join(Meeting, NarrowCell*, Joiner&) const;
template bool RingMatrix::join(Meeting, WideCell*, Joiner&) const;

}  // namespace nqueens::split
