#include "methods/split/rings/ring_tables.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/stop.hpp"
#include "methods/split/join/shape_lister.hpp"

namespace nqueens::split {
namespace {

/// The greatest moment that so many lines of one parity can have.
int most_moment(int lines, Parity parity, int board_size) {
    std::vector<int> moments;
    for (int i = 0; 2 * i + first_line(parity) < board_size; ++i) {
        moments.push_back(moment_of(Lines{1} << i, parity, board_size));
    }
    std::ranges::sort(moments, std::greater());
    return std::accumulate(moments.begin(), moments.begin() + lines, 0);
}

Lists lists_of(const RingColour& c, bool is_table, std::span<const Lines> rows, const Side& columns,
               const std::stop_token& stop) {
    const SubBoard& board = is_table ? c.table_board : c.probe_board;
    const int n = board.board_size();
    const Parity row_parity = board.row_parity();
    // The sum-of-squares law empties the lists that no partner could make up for.
    const int partners = is_table ? c.probe_queens : c.table_queens;
    const int needed = least_moment(c.table_queens + c.probe_queens) -
                       most_moment(partners, other(row_parity), n) -
                       most_moment(partners, other(board.column_parity()), n);
    std::vector<ShapeLister> listers;
    std::vector<int> least_moments, moments;
    for (const Lines set : rows) {
        throw_if_stopped(stop);
        listers.emplace_back(board, set);
        least_moments.push_back(needed - moment_of(set, row_parity, n));
    }
    for (const Lines set : columns.sets)
        moments.push_back(moment_of(set, board.column_parity(), n));
    auto placements = [=, &columns, &stop, listers = std::move(listers)](int row_set,
                                                                         int column_set) mutable {
        throw_if_stopped(stop);
        if (moments[column_set] < least_moments[row_set]) return std::span<const Placement>();
        return listers[row_set].on(columns.sets[column_set]);
    };
    return {board,
            {rows.begin(), rows.end()},
            static_cast<int>(columns.sets.size()),
            std::move(placements),
            columns.edges};
}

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

By<Parity, Block> row_blocks(const RingBox& box) {
    return {Block{box.rows[even], box.rows[even] + 1}, Block{box.rows[odd], box.rows[odd] + 1}};
}

}  // namespace

RingTables::RingTables(const RingContext& context, Colour colour, const RingBox& box,
                       By<Parity, Block> whole)
    : layout(context.layout.colours[colour]),
      rows(context.board_size(), context.split, colour, layout.table_row_parity, row_blocks(box),
           row_blocks(box), 1),
      columns(context.board_size(), context.split, colour, layout.table_column_parity, box.columns,
              whole, cell_block),
      context_(context),
      owner_(context.split.folding == Folding::balanced ? dark : colour) {}

std::vector<Meeting> RingTables::meetings() const {
    std::vector<Meeting> all;
    for (const Lot table : lots_of(rows.table, layout.table_rows)) {
        for (const Lot probes : lots_of(rows.probes, layout.probe_rows)) {
            if (table.edge || !probes.edge) all.push_back({table, probes});
        }
    }
    return all;
}

template <class Table, class... Extra>
std::shared_ptr<const Table> RingTables::cached(bool is_table, Lot lot, const std::stop_token& stop,
                                                Extra... extra) const {
    const Side& column_sets = is_table ? columns.table : columns.probes;
    const auto row_sets =
        std::span((is_table ? rows.table : rows.probes).sets).subspan(lot.first, lot.count);
    TableCache::Name name{context_.split.even_even_queens, static_cast<int>(owner_),
                          static_cast<int>(lot.count)};
    name.insert(name.end(), row_sets.begin(), row_sets.end());
    name.insert(name.end(), column_sets.sets.begin(), column_sets.sets.end());
    return context_.cache.get<Table>(std::move(name), [&] {
        return Table(lists_of(layout, is_table, row_sets, column_sets, stop), extra...);
    });
}

std::shared_ptr<const KeyedTable> RingTables::keyed_table(Lot lot,
                                                          const std::stop_token& stop) const {
    return cached<KeyedTable>(true, lot, stop, layout.key_size);
}

std::shared_ptr<const KeyedProbes> RingTables::keyed_probes(Lot lot,
                                                            const std::stop_token& stop) const {
    return cached<KeyedProbes>(false, lot, stop, layout.key_size);
}

std::shared_ptr<const LaneTable> RingTables::lane_table(Lot lot,
                                                        const std::stop_token& stop) const {
    return cached<LaneTable>(true, lot, stop, std::cref(context_.kernel));
}

std::shared_ptr<const LaneProbes> RingTables::lane_probes(Lot lot,
                                                          const std::stop_token& stop) const {
    return cached<LaneProbes>(false, lot, stop);
}

void RingTables::load_table(Lot lot, const std::stop_token& stop) const {
    if (!layout.by_lanes) return static_cast<void>(keyed_table(lot, stop));
    static_cast<void>(lane_table(lot, stop));
}

void RingTables::load_probes(Lot lot, const std::stop_token& stop) const {
    if (!layout.by_lanes) return static_cast<void>(keyed_probes(lot, stop));
    static_cast<void>(lane_probes(lot, stop));
}

}  // namespace nqueens::split
