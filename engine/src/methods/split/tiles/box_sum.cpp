// One part of a unit of split-1, from lists to a number. Each colour's join fills a matrix for each
// row set: a count of placements for each set of even columns by each set of odd ones. A solution
// is a dark placement with a light one on the other lines, so the row set is worth the dot product
// of its two matrices, with each cell weighed as the folding says.

#include "methods/split/tiles/box_sum.hpp"

#include <algorithm>
#include <optional>
#include <type_traits>

#include "base/stop.hpp"

namespace nqueens::split {
namespace {

/// One colour's cells. The keyed join fills them for all row sets at once, which is what pays for
/// sorting by key. The lane join fills one row set's at a time, while they stay in the cache.
template <class Cell>
class ColourCells {
  public:
    static constexpr bool is_narrow = std::is_same_v<Cell, NarrowCell>;

    ColourCells(const SplitContext& context, Colour colour, const Box& box, Workspace& workspace)
        : context_(context),
          colour_(colour),
          workspace_(workspace),
          of_table_list_(box.columns[table_columns(colour)].count),
          sets_(box.columns[probe_columns(colour)].count),
          stride_(round_up(sets_, LaneScan::step)),
          size_(round_up(of_table_list_.size(), cell_block) * stride_) {
        for (std::size_t i = 0; i < of_table_list_.size(); ++i) of_table_list_[i] = i * stride_;
    }

    Joined join(const JoinScope& scope, const std::stop_token& stop) {
        if (!is_narrow || !context_.layout.colour(colour_).by_lanes) return join_keyed(scope, stop);
        lane_table_ = context_.tables.lane_table(scope, stop);
        if (lane_table_->list_of_lane.empty()) return Joined::all_zero;
        lane_probes_ = context_.tables.lane_probes(scope, stop);
        lane_join_.emplace(*lane_table_, *lane_probes_, context_.kernel, of_table_list_, sets_, 0);
        return Joined::counted;
    }

    /// Valid until the next call of either function.
    CellRows<Cell> of_row_set(int row_set, const std::stop_token& stop) {
        if constexpr (is_narrow) {
            if (lane_join_) {
                cells_ = zeroed_cells<Cell>(size_, colour_, workspace_);
                lane_join_->add(row_set, cells_, workspace_.filtered, stop);
                return {cells_, stride_};
            }
        }
        return {cells_ + row_set * size_, stride_};
    }

  private:
    Joined join_keyed(const JoinScope& scope, const std::stop_token& stop) {
        const auto table = context_.tables.keyed_table(scope, stop);
        if (table->chunks.empty()) return Joined::all_zero;
        const auto probes = context_.tables.keyed_probes(scope, stop);
        cells_ = zeroed_cells<Cell>(scope.odd_rows.size() * size_, colour_, workspace_);
        std::vector<std::uint32_t> of_probe_list;
        for (std::size_t set = 0; set < sets_; ++set) {
            for (std::size_t i = 0; i < scope.odd_rows.size(); ++i)
                of_probe_list.push_back(i * size_ + set);
        }
        const std::uint64_t reached =
            probes->join<Cell>(*table, context_.kernel, {cells_, of_table_list_, of_probe_list},
                               workspace_.filtered, stop);
        if (is_narrow && reached > context_.narrow_cell_limit) return Joined::overflowed;
        return reached == 0 ? Joined::all_zero : Joined::counted;
    }

    const SplitContext& context_;
    Colour colour_;
    Workspace& workspace_;
    std::vector<std::uint32_t> of_table_list_;
    std::size_t sets_;           ///< How many column sets the probes have.
    std::size_t stride_, size_;  ///< Of one row set's cells.
    Cell* cells_ = nullptr;

    std::shared_ptr<const LaneTable> lane_table_;
    std::shared_ptr<const LaneProbes> lane_probes_;
    std::optional<LaneJoin> lane_join_;
};

/// The weighted dot product of the two colours' cells of a box.
class DotProduct {
  public:
    DotProduct(const SplitContext& context, const Box& box)
        : context_(context),
          none_(round_up(box.columns[even].count, cell_block)),
          once_(none_),
          twice_(none_),
          of_odd_set_(round_up(box.columns[odd].count, cell_block), none_.data()) {
        const Split& split = context.split;
        for (int i = 0; i < box.columns[even].count; ++i) {
            const int set = box.columns[even].first + i;
            once_[i] = split.mirror_weight(set);
            twice_[i] = once_[i] * (split.is_below(box.anchor, even, set) ? 2 : 1);
        }
        for (int j = 0; j < box.columns[odd].count; ++j) {
            const bool below = split.is_below(box.anchor, odd, box.columns[odd].first + j);
            of_odd_set_[j] = below ? twice_.data() : once_.data();
        }
    }

    /// Gives nothing if a cell may have overflowed.
    template <class Cell>
    [[nodiscard]] std::optional<Total> of(By<Colour, CellRows<Cell>> cells) const {
        const DotWeights weights{none_.size(), of_odd_set_};
        if constexpr (std::is_same_v<Cell, NarrowCell>) {
            const auto sum = context_.kernel.small_dot(cells, weights);
            if (sum && context_.narrow_cell_limit == UINT16_MAX) return sum;
            return exact_dot(cells, weights, context_.narrow_cell_limit);
        }
        return exact_dot(cells, weights, UINT64_MAX);
    }

  private:
    const SplitContext& context_;
    /// By even set: the weights where the odd columns are padding, at the anchor's rank, or below.
    std::vector<std::uint16_t> none_, once_, twice_;
    std::vector<const std::uint16_t*> of_odd_set_;  ///< One of those three.
};

JoinScope light_scope(const Box& box, RowSet rows) {
    return {light, rows[even], {rows[odd]}, box.columns};
}

/// Gives nothing if a cell does not fit.
template <class Cell>
std::optional<Total> sum_with_cells(const SplitContext& context, const Box& box,
                                    Workspace& workspace, const std::stop_token& stop) {
    const Split& split = context.split;
    By<Colour, ColourCells<Cell>> colours{ColourCells<Cell>(context, dark, box, workspace),
                                          ColourCells<Cell>(context, light, box, workspace)};
    for (const Colour colour : context.layout.tiled_colours()) {
        const Joined joined = colours[colour].join(context.tables.scope_of(colour, box), stop);
        if (joined == Joined::all_zero) return 0;
        if (joined == Joined::overflowed) return std::nullopt;
    }
    const DotProduct dot(context, box);
    Total sum = 0;
    for (int i = 0; i < box.odd_rows.count; ++i) {
        throw_if_stopped(stop);
        const int odd_rows = box.odd_rows.first + i;
        const CellRows<Cell> darks = colours[dark].of_row_set(i, stop);
        const auto add = [&](int light_row_set) {
            const auto product =
                dot.of<Cell>({darks, colours[light].of_row_set(light_row_set, stop)});
            sum += split.row_weight(box.anchor, odd_rows) * product.value_or(0);
            return product.has_value();
        };
        if (!split.slides()) {
            if (!add(i)) return std::nullopt;
            continue;
        }
        for (const RowSet rows : split.places_of(box.anchor, odd_rows)) {
            const Joined joined = colours[light].join(light_scope(box, rows), stop);
            if (joined == Joined::overflowed || (joined == Joined::counted && !add(0)))
                return std::nullopt;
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
