#include "methods/split/tiles/table_source.hpp"

#include <algorithm>

#include "base/stop.hpp"
#include "methods/split/join/shape_lister.hpp"

namespace nqueens::split {
namespace {

int greatest(const std::vector<int>& values, SetRange range) {
    return std::ranges::max(std::span(values).subspan(range.first, range.count));
}

SetRange widened(SetRange range, int count, const Family& family) noexcept {
    return {range.first, std::min(count, static_cast<int>(family.size()) - range.first)};
}

}  // namespace

TableSource::TableSource(const Split& split, const Layout& layout, int number, int tile,
                         const JoinKernel& kernel, TableCache& cache)
    : split_(split), layout_(layout), number_(number), tile_(tile), kernel_(kernel), cache_(cache) {
    const ColourLayout& c = layout.colour(layout.heavy());
    const int n = c.table_board.board_size();
    needed_moment_ = least_moment(c.table_queens + c.probe_queens);
    for (const Parity row_parity : {even, odd}) {
        const SubBoard& board = row_parity == even ? c.table_board : c.probe_board;
        const Parity parity = board.column_parity();
        for (const RankedSet& set : split.rows[row_parity]) {
            row_moments_[row_parity].push_back(moment_of(board.rows_of(set.dark), row_parity, n));
        }
        for (const RankedSet& set : split.columns[parity]) {
            column_moments_[parity].push_back(moment_of(board.columns_of(set.dark), parity, n));
        }
        most_row_moment_[row_parity] = std::ranges::max(row_moments_[row_parity]);
        most_column_moment_[parity] = std::ranges::max(column_moments_[parity]);
    }
}

bool TableSource::may_hold_solutions(const Box& box) const {
    return row_moments_[even][box.anchor] + greatest(row_moments_[odd], box.odd_rows) +
               greatest(column_moments_[even], box.columns[even]) +
               greatest(column_moments_[odd], box.columns[odd]) >=
           needed_moment_;
}

JoinScope TableSource::scope_of(Colour colour, const Box& box) const {
    JoinScope join{colour, split_.rows[even][box.anchor].dark, {}, box.columns};
    const auto [first, count] = widened(box.odd_rows, tile_, split_.rows[odd]);
    for (int i = first; i < first + count; ++i) join.odd_rows.push_back(split_.rows[odd][i].dark);
    return join;
}

Lists TableSource::lists(Colour colour, Parity row_parity, std::span<const Lines> rows,
                         SetRange columns, const std::stop_token& stop) const {
    const ColourLayout& c = layout_.colour(colour);
    const SubBoard& board = row_parity == even ? c.table_board : c.probe_board;
    const Parity parity = board.column_parity();
    const int needed =
        needed_moment_ - most_row_moment_[other(row_parity)] - most_column_moment_[other(parity)];

    Lists made{board, {}, columns.count, {}};
    std::vector<ShapeLister> listers;
    listers.reserve(rows.size());
    std::vector<int> least_column_moment;
    for (const Lines dark_rows : rows) {
        throw_if_stopped(stop);
        const Lines own = made.row_sets.emplace_back(board.rows_of(dark_rows));
        listers.emplace_back(board, own);
        least_column_moment.push_back(colour == layout_.heavy()
                                          ? needed - moment_of(own, row_parity, board.board_size())
                                          : 0);
    }
    made.placements = [=, this, &board, listers = std::move(listers)](int row_set,
                                                                      int column_set) mutable {
        throw_if_stopped(stop);
        const int set = columns.first + column_set;
        if (column_moments_[parity][set] < least_column_moment[row_set])
            return std::span<const Placement>();
        return listers[row_set].on(board.columns_of(split_.columns[parity][set].dark));
    };
    return made;
}

template <class Table, class... Extra>
std::shared_ptr<const Table> TableSource::cached(const JoinScope& join, Parity row_parity,
                                                 const std::stop_token& stop,
                                                 Extra... extra) const {
    const Parity parity =
        row_parity == even ? table_columns(join.colour) : probe_columns(join.colour);
    std::span<const Lines> rows(&join.even_rows, 1);
    SetRange columns = join.columns[parity];
    if (row_parity == odd) {
        rows = join.odd_rows;
        columns = widened(columns, layout_.block(parity), split_.columns[parity]);
    }
    // The split's number stands for its board, its families and its layout.
    TableCache::Name name{number_, static_cast<int>(join.colour), columns.first, columns.count};
    name.insert(name.end(), rows.begin(), rows.end());
    return cache_.get<Table>(std::move(name), [&] {
        return Table(lists(join.colour, row_parity, rows, columns, stop), extra...);
    });
}

std::shared_ptr<const KeyedTable> TableSource::keyed_table(const JoinScope& join,
                                                           const std::stop_token& stop) const {
    return cached<KeyedTable>(join, even, stop, layout_.colour(join.colour).key_size);
}

std::shared_ptr<const LaneTable> TableSource::lane_table(const JoinScope& join,
                                                         const std::stop_token& stop) const {
    return cached<LaneTable>(join, even, stop, std::cref(kernel_));
}

std::shared_ptr<const KeyedProbes> TableSource::keyed_probes(const JoinScope& join,
                                                             const std::stop_token& stop) const {
    return cached<KeyedProbes>(join, odd, stop, layout_.colour(join.colour).key_size);
}

std::shared_ptr<const LaneProbes> TableSource::lane_probes(const JoinScope& join,
                                                           const std::stop_token& stop) const {
    return cached<LaneProbes>(join, odd, stop);
}

void TableSource::load_table(const JoinScope& join, const std::stop_token& stop) const {
    if (layout_.colour(join.colour).by_lanes) {
        static_cast<void>(lane_table(join, stop));
    } else {
        static_cast<void>(keyed_table(join, stop));
    }
}

void TableSource::load_probes(const JoinScope& join, const std::stop_token& stop) const {
    if (layout_.colour(join.colour).by_lanes) {
        static_cast<void>(lane_probes(join, stop));
    } else {
        static_cast<void>(keyed_probes(join, stop));
    }
}

}  // namespace nqueens::split
