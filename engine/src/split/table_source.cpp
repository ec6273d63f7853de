#include "split/table_source.hpp"

#include <algorithm>

#include "plan/stop.hpp"

namespace nqueens::split {
namespace {

int greatest(const std::vector<int>& values, SetRange range) {
    return std::ranges::max(std::span(values).subspan(range.first, range.count));
}

SetRange widened(SetRange range, int count, const Family& family) noexcept {
    return {range.first, std::min(count, static_cast<int>(family.size()) - range.first)};
}

}  // namespace

TableSource::TableSource(const Split& split, const Layout& layout, int tile, std::size_t lanes,
                         TableCache& cache)
    : split_(split),
      layout_(layout),
      tile_(tile),
      lanes_(lanes),
      cache_(cache),
      moments_{moments_of(dark), moments_of(light)} {}

TableSource::Moments TableSource::moments_of(int colour) const {
    const ColourLayout& c = layout_.colour(colour);
    const int n = c.table_board.board_size();
    Moments m{{}, {}, {}, {}, least_moment(c.table_queens + c.probe_queens)};
    for (const int row_parity : {even, odd}) {
        const SubBoard& board = row_parity == even ? c.table_board : c.probe_board;
        const int column_parity = board.column_parity();
        for (const RankedSet& set : split_.rows[row_parity]) {
            m.rows[row_parity].push_back(moment_of(board.rows_of(set.dark), row_parity, n));
        }
        for (const RankedSet& set : split_.columns[column_parity]) {
            m.columns[column_parity].push_back(
                moment_of(board.columns_of(set.dark), column_parity, n));
        }
        m.most_rows[row_parity] = std::ranges::max(m.rows[row_parity]);
        m.most_columns[column_parity] = std::ranges::max(m.columns[column_parity]);
    }
    return m;
}

bool TableSource::may_hold_solutions(const Box& box) const {
    return std::ranges::all_of(moments_, [&](const Moments& m) {
        return m.rows[even][box.anchor] + greatest(m.rows[odd], box.odd_rows) +
                   greatest(m.columns[even], box.columns[even]) +
                   greatest(m.columns[odd], box.columns[odd]) >=
               m.needed;
    });
}

int TableSource::row_sets_of_probes(const Box& box) const noexcept {
    return widened(box.odd_rows, tile_, split_.rows[odd]).count;
}

Lists TableSource::lists(int colour, int row_parity, SetRange rows, SetRange columns,
                         const std::stop_token& stop) const {
    const ColourLayout& c = layout_.colour(colour);
    const SubBoard& board = row_parity == even ? c.table_board : c.probe_board;
    const int parity = board.column_parity();
    const Moments& m = moments_[colour];
    const int least = m.needed - m.most_rows[1 - row_parity] - m.most_columns[1 - parity];

    Lists made{board, {}, columns.count, {}};
    std::vector<PlacementLister> listers;
    for (int i = 0; i < rows.count; ++i) {
        throw_if_stopped(stop);
        made.row_sets.push_back(board.rows_of(split_.rows[row_parity][rows.first + i].dark));
        listers.emplace_back(board, made.row_sets.back());
    }
    made.placements = [=, &board, &m, &family = split_.columns[parity],
                       listers = std::move(listers)](int row_set, int column_set) mutable {
        throw_if_stopped(stop);
        const int set = columns.first + column_set;
        const bool lawful =
            m.rows[row_parity][rows.first + row_set] + m.columns[parity][set] >= least;
        return lawful ? listers[row_set].on(board.columns_of(family[set].dark))
                      : std::span<const Placement>();
    };
    return made;
}

template <class Table, class... Extra>
std::shared_ptr<const Table> TableSource::cached(int colour, int row_parity, const Box& box,
                                                 const std::stop_token& stop,
                                                 Extra... extra) const {
    const int parity = row_parity == even ? colour : 1 - colour;
    SetRange rows{box.anchor, 1};
    SetRange columns = box.columns[parity];
    if (row_parity == odd) {
        rows = widened(box.odd_rows, tile_, split_.rows[odd]);
        columns = widened(columns, layout_.block(parity), split_.columns[parity]);
    }
    return cache_.get<Table>({split_.even_even_queens, colour, rows.first, columns.first}, [&] {
        return Table(lists(colour, row_parity, rows, columns, stop), extra...);
    });
}

std::shared_ptr<const KeyedTable> TableSource::keyed_table(int colour, const Box& box,
                                                           const std::stop_token& stop) const {
    return cached<KeyedTable>(colour, even, box, stop);
}

std::shared_ptr<const LaneTable> TableSource::lane_table(int colour, const Box& box,
                                                         const std::stop_token& stop) const {
    return cached<LaneTable>(colour, even, box, stop, lanes_);
}

std::shared_ptr<const KeyedProbes> TableSource::keyed_probes(int colour, const Box& box,
                                                             const std::stop_token& stop) const {
    return cached<KeyedProbes>(colour, odd, box, stop, layout_.table_size(colour));
}

std::shared_ptr<const LaneTile> TableSource::lane_probes(int colour, const Box& box,
                                                         const std::stop_token& stop) const {
    return cached<LaneTile>(colour, odd, box, stop);
}

}  // namespace nqueens::split
