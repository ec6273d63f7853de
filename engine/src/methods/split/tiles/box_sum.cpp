// One part of a unit of split-1, from lists to a number. Each colour's join fills a matrix for each
// row set: a count of placements for each set of even columns by each set of odd ones. A solution
// is a dark placement with a light one on the other lines, so the row set is worth the dot product
// of its two matrices, with each cell weighed as the folding says.

#include "methods/split/tiles/box_sum.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <tuple>
#include <type_traits>

#include "base/stop.hpp"

namespace nqueens::split {
namespace {

/// Counts of one colour and one row set. Its cells are the sums over its pieces.
template <class Cell>
struct Piece {
    CellRows<Cell> cells;
    std::span<const std::uint16_t> set_at;  ///< The table's column set at each position, padded.
};

/// One colour's cells. The keyed join fills them for all row sets at once, which is what pays for
/// its tree. The lane join fills one row set's at a time, while they stay in the cache.
template <class Cell>
class ColourCells {
  public:
    static constexpr bool is_narrow = std::is_same_v<Cell, NarrowCell>;

    ColourCells(const SplitContext& context, Colour colour, Workspace& workspace)
        : context_(context), colour_(colour), workspace_(workspace) {}

    Joined join(const JoinScope& scope, const std::stop_token& stop) {
        rows_ = scope.columns[probe_columns(colour_)].count;
        return is_narrow && context_.layout.colour(colour_).by_lanes ? load_lanes(scope, stop)
                                                                     : join_keyed(scope, stop);
    }

    /// Valid until the next call of either function.
    std::span<const Piece<Cell>> of_row_set(int row_set) {
        pieces_.clear();
        if (!lane_tables_) {
            pieces_.push_back(
                {{tile_cells_.row(row_set), tile_cells_.stride * row_sets_}, in_order_});
        } else if constexpr (is_narrow) {
            count_lanes(lane_tile_->pieces_of_row_set[row_set]);
        }
        return pieces_;
    }

  private:
    CellRows<Cell> zeroed_cells(std::size_t rows, std::size_t stride) {
        std::vector<Cell>& storage = std::get<Workspace::Matrices<Cell>>(workspace_.cells)[colour_];
        Cell* const cells = room_for(rows * stride, storage);
        std::fill_n(cells, rows * stride, 0);
        return {cells, stride};
    }

    Joined join_keyed(const JoinScope& scope, const std::stop_token& stop) {
        const auto table = context_.tables.keyed_table(scope, stop);
        if (table->chunks.size == 0) return Joined::all_zero;
        const auto probes = context_.tables.keyed_probes(scope, stop);
        in_order_.resize(scope.columns[table_columns(colour_)].count);
        std::iota(in_order_.begin(), in_order_.end(), 0);
        in_order_.resize(round_up(in_order_.size(), cell_block));
        row_sets_ = scope.odd_rows.size();
        tile_cells_ = zeroed_cells(rows_ * row_sets_, in_order_.size());
        std::vector<std::uint32_t> offsets(in_order_.begin(), in_order_.end());
        for (std::size_t row = 0; row < rows_ * row_sets_; ++row)
            offsets.push_back(row * tile_cells_.stride);
        const CellMap<Cell> map{tile_cells_.cells, std::span(offsets).first(in_order_.size()),
                                std::span(offsets).subspan(in_order_.size())};
        const std::uint64_t reached =
            probes->join(*table, context_.kernel, map, workspace_.chunks, stop);
        if (is_narrow && reached > context_.narrow_cell_limit) return Joined::overflowed;
        return reached == 0 ? Joined::all_zero : Joined::counted;
    }

    Joined load_lanes(const JoinScope& scope, const std::stop_token& stop) {
        lane_tables_ = context_.tables.lane_tables(scope, stop);
        lane_tile_ = context_.tables.lane_probes(scope, stop);
        // The kernel does not look for an overflow, so there must be too few pairs for one.
        for (const std::vector<LaneProbes>& pieces : lane_tile_->pieces_of_row_set) {
            for (std::size_t i = 0; i < pieces.size(); ++i) {
                if (pieces[i].fullest * lane_tables_->pieces[i].fullest >
                    context_.narrow_cell_limit)
                    return Joined::overflowed;
            }
        }
        return Joined::counted;
    }

    void count_lanes(const std::vector<LaneProbes>& probes) {
        const std::vector<LaneTable>& tables = lane_tables_->pieces;
        const CellRows<Cell> all =
            zeroed_cells(rows_ * tables.size(),
                         round_up(tables.front().set_at.size(), context_.kernel.lanes() / 2));
        for (std::size_t i = 0; i < tables.size(); ++i) {
            runs_.resize(probes[i].runs.size());
            std::size_t wanted = 0;
            for (const LaneProbes::Run run : probes[i].runs) {
                runs_[wanted] = run;
                wanted += run.column_set < rows_ ? 1 : 0;
            }
            if (wanted == 0) continue;
            pieces_.push_back({{all.row(i * rows_), all.stride}, tables[i].set_at});
            context_.kernel.count_lanes(tables[i], context_.layout.colour(colour_).probe_board,
                                        probes[i], std::span(runs_).first(wanted),
                                        pieces_.back().cells);
        }
    }

    const SplitContext& context_;
    Colour colour_;
    Workspace& workspace_;
    std::size_t rows_ = 0;
    std::vector<Piece<Cell>> pieces_;

    std::size_t row_sets_ = 0;
    CellRows<Cell> tile_cells_{};
    std::vector<std::uint16_t> in_order_;

    std::shared_ptr<const LaneTables> lane_tables_;
    std::shared_ptr<const LaneTile> lane_tile_;
    std::vector<LaneProbes::Run> runs_;
};

/// The weighted dot product of the two colours' cells of a box.
class DotProduct {
  public:
    DotProduct(const SplitContext& context, const Box& box)
        : kernel_(context.kernel),
          none_(round_up(box.columns[even].count, cell_block)),
          once_(none_),
          twice_(none_),
          rows_(round_up(box.columns[odd].count, cell_block), none_.data()) {
        const Split& split = context.split;
        for (int i = 0; i < box.columns[even].count; ++i) {
            const int set = box.columns[even].first + i;
            const int weight = split.mirror_weight(set);
            weights_of_even_set_.emplace_back(
                weight, weight * (split.is_below(box.anchor, even, set) ? 2 : 1));
        }
        for (int j = 0; j < box.columns[odd].count; ++j) {
            const bool below = split.is_below(box.anchor, odd, box.columns[odd].first + j);
            row_of_odd_set_.push_back(below ? twice_.data() : once_.data());
        }
    }

    template <class Cell>
    Total of(std::span<const Piece<Cell>> darks, std::span<const Piece<Cell>> lights) {
        Total sum = 0;
        for (const Piece<Cell>& dark_piece : darks) {
            for (std::size_t i = 0; i < weights_of_even_set_.size(); ++i) {
                std::tie(once_[i], twice_[i]) = weights_of_even_set_[dark_piece.set_at[i]];
            }
            for (const Piece<Cell>& light_piece : lights) sum += of_pieces(dark_piece, light_piece);
        }
        return sum;
    }

  private:
    template <class Cell>
    Total of_pieces(const Piece<Cell>& darks, const Piece<Cell>& lights) {
        for (std::size_t j = 0; j < row_of_odd_set_.size(); ++j)
            rows_[j] = row_of_odd_set_[lights.set_at[j]];
        const Pairing pairing{darks.set_at, lights.set_at, rows_};
        if constexpr (std::is_same_v<Cell, NarrowCell>) {
            if (const auto sum = kernel_.small_dot(darks.cells, lights.cells, pairing)) return *sum;
        }
        return exact_dot(darks.cells, lights.cells, pairing);
    }

    const JoinKernel& kernel_;
    /// By dark position: the weights where the odd columns are padding, at the anchor's rank, or
    /// below.
    std::vector<std::uint16_t> none_, once_, twice_;
    std::vector<const std::uint16_t*> rows_;  ///< By light position: one of those three.
    std::vector<std::pair<std::uint16_t, std::uint16_t>> weights_of_even_set_;
    std::vector<const std::uint16_t*> row_of_odd_set_;
};

JoinScope light_scope(const Box& box, RowSet rows) {
    return {light, rows[even], {rows[odd]}, box.columns};
}

/// Gives nothing if a cell does not fit.
template <class Cell>
std::optional<Total> sum_with_cells(const SplitContext& context, const Box& box,
                                    Workspace& workspace, const std::stop_token& stop) {
    const Split& split = context.split;
    By<Colour, ColourCells<Cell>> colours{ColourCells<Cell>(context, dark, workspace),
                                          ColourCells<Cell>(context, light, workspace)};
    for (const Colour colour : context.layout.tiled_colours()) {
        const Joined joined = colours[colour].join(context.tables.scope_of(colour, box), stop);
        if (joined == Joined::all_zero) return 0;
        if (joined == Joined::overflowed) return std::nullopt;
    }
    DotProduct dot(context, box);
    Total sum = 0;
    for (int i = 0; i < box.odd_rows.count; ++i) {
        throw_if_stopped(stop);
        const int odd_rows = box.odd_rows.first + i;
        const int weight = split.row_weight(box.anchor, odd_rows);
        const std::span darks = colours[dark].of_row_set(i);
        if (!split.slides()) {
            sum += weight * dot.of(darks, colours[light].of_row_set(i));
            continue;
        }
        for (const RowSet rows : split.places_of(box.anchor, odd_rows)) {
            const Joined joined = colours[light].join(light_scope(box, rows), stop);
            if (joined == Joined::overflowed) return std::nullopt;
            if (joined == Joined::counted)
                sum += weight * dot.of(darks, colours[light].of_row_set(0));
        }
    }
    return sum;
}

}  // namespace

void load_tables_of(const SplitContext& context, const Box& box, const std::stop_token& stop) {
    const auto load = [&](const JoinScope& scope) {
        context.tables.load_table(scope, stop);
        context.tables.load_probes(scope, stop);
    };
    for (const Colour colour : context.layout.tiled_colours())
        load(context.tables.scope_of(colour, box));
    for (int i = 0; context.split.slides() && i < box.odd_rows.count; ++i) {
        for (const RowSet rows : context.split.places_of(box.anchor, box.odd_rows.first + i))
            load(light_scope(box, rows));
    }
}

Total box_sum(const SplitContext& context, const Box& box, Workspace& workspace,
              const std::stop_token& stop) {
    if (const auto sum = sum_with_cells<NarrowCell>(context, box, workspace, stop)) return *sum;
    return sum_with_cells<WideCell>(context, box, workspace, stop).value();
}

}  // namespace nqueens::split
