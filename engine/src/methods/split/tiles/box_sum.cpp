// One part of a unit of split-1, from lists to a number. Each colour's join fills a matrix for each
// row set: a count of placements for each set of even columns by each set of odd ones. A solution
// is a dark placement with a light one on the other lines, so the row set is worth the dot product
// of its two matrices, with each cell weighed as the folding says.

#include "methods/split/tiles/box_sum.hpp"

#include <algorithm>
#include <cassert>
#include <optional>
#include <type_traits>
#include <utility>

#include "base/stop.hpp"

namespace nqueens::split {
namespace {

/// One colour's cells. The keyed join fills them for all row sets at once, which is what pays for
/// sorting by key. The lane join fills one row set's at a time, while they stay in the cache.
template <class Cell>
class ColourCells {
  public:
    ColourCells(const Box& box, Colour colour, Joiner& joiner)
        : layout_(box.layout.colours[colour]),
          colour_(colour),
          joiner_(joiner),
          table_(scope_of(box, colour, Role::table)),
          probes_(scope_of(box, colour, Role::probes)),
          sets_(box.columns[probe_columns(colour)].count),
          stride_(round_up(sets_, LaneScan::step)),
          size_(round_up(table_.columns.size(), cell_block) * stride_),
          of_table_list_(multiples(table_.columns.size(), stride_)) {}

    /// Joins the box's anchor with its tile. Gives false if all the cells are known to be zero.
    bool join() {
        if (!is_narrow || !layout_.by_lanes) {
            cells_ = joiner_.zeroed_cells<Cell>(colour_, probes_.rows.size() * size_);
            const Offsets of_probe_list =
                list_offsets(multiples(probes_.rows.size(), size_), multiples(sets_, 1));
            return joiner_.join_by_key<Cell>(layout_, table_, probes_,
                                             {cells_, of_table_list_, of_probe_list});
        }
        auto table = joiner_.get<LaneTable>(layout_, table_);
        if (table->list_of_lane.empty()) return false;
        lane_join_.emplace(std::move(table), joiner_.get<LaneProbes>(layout_, probes_),
                           joiner_.kernel, of_table_list_, sets_, 0);
        return true;
    }

    /// The same for one row set in their place.
    bool join(RowSet rows) {
        table_.rows = {layout_.table.board.rows_of(rows[even])};
        probes_.rows = {layout_.probes.board.rows_of(rows[odd])};
        return join();
    }

    /// Valid until the next call of any function.
    CellRows<Cell> of_row_set(int row_set) {
        if constexpr (is_narrow) {
            if (lane_join_) {
                cells_ = joiner_.zeroed_cells<Cell>(colour_, size_);
                lane_join_->add(row_set, cells_, joiner_.workspace.filters, joiner_.stop);
                return {cells_, stride_};
            }
        }
        return {cells_ + row_set * size_, stride_};
    }

  private:
    static constexpr bool is_narrow = std::is_same_v<Cell, NarrowCell>;

    const ColourLayout& layout_;
    Colour colour_;
    Joiner& joiner_;
    Scope table_, probes_;
    std::size_t sets_;           ///< How many of the probes' column sets are in the box.
    std::size_t stride_, size_;  ///< Of one row set's cells.
    Offsets of_table_list_;
    Cell* cells_ = nullptr;
    std::optional<LaneJoin> lane_join_;
};

}  // namespace

Scope scope_of(const Box& box, Colour colour, Role role) {
    const SubBoard& board = box.layout.colours[colour].source(role).board;
    const Parity parity = board.column_parity();
    SetRange rows{box.anchor, 1}, columns = box.columns[parity];
    if (role == Role::probes) {
        rows = {box.odd_rows.first, box.layout.tile};
        columns.count = box.layout.blocks[parity];
    }
    const auto sets_of = [](std::span<const RankedSet> family, SetRange range) {
        return family.subspan(range.first, std::min<int>(range.count, family.size() - range.first));
    };
    const auto row_sets = sets_of(box.split.rows[board.row_parity()], rows);
    const auto column_sets = sets_of(box.split.columns[parity], columns);
    Scope scope{std::vector<Lines>(row_sets.size()), std::vector<Lines>(column_sets.size())};
    std::ranges::transform(row_sets, scope.rows.begin(),
                           [&](const RankedSet& set) { return board.rows_of(set.dark); });
    std::ranges::transform(column_sets, scope.columns.begin(),
                           [&](const RankedSet& set) { return board.columns_of(set.dark); });
    return scope;
}

template <class Cell>
Total box_sum(const Box& box, Joiner& joiner) {
    By<Colour, ColourCells<Cell>> colours{ColourCells<Cell>(box, dark, joiner),
                                          ColourCells<Cell>(box, light, joiner)};
    for (const Colour colour : box.layout.tiled_colours) {
        if (!colours[colour].join()) return 0;
    }
    // By even set: the weights where the odd columns are padding, at the anchor's rank, or below.
    const std::vector<std::uint16_t> none(round_up(box.columns[even].count, cell_block));
    std::vector<std::uint16_t> once = none, twice = none;
    for (int i = 0, set = box.columns[even].first; i < box.columns[even].count; ++i, ++set) {
        once[i] = box.split.mirror_weight(set);
        twice[i] = once[i] * (box.split.is_below(box.anchor, even, set) ? 2 : 1);
    }
    std::vector of_odd_set(round_up(box.columns[odd].count, cell_block), none.data());
    for (int j = 0, set = box.columns[odd].first; j < box.columns[odd].count; ++j, ++set)
        of_odd_set[j] = box.split.is_below(box.anchor, odd, set) ? twice.data() : once.data();

    Total sum = 0;
    for (int i = 0; i < box.odd_rows.count; ++i) {
        throw_if_stopped(joiner.stop);
        const int odd_rows = box.odd_rows.first + i;
        const CellRows<Cell> darks = colours[dark].of_row_set(i);
        const auto add = [&](int light_row_set) {
            sum += box.split.row_weight(box.anchor, odd_rows) *
                   joiner.kernel.on<Cell>().dot({darks, colours[light].of_row_set(light_row_set)},
                                                {none.size(), of_odd_set}, joiner.limit<Cell>());
        };
        if (!box.split.slides()) {
            add(i);
            continue;
        }
        for (const RowSet rows : box.split.places_of(box.anchor, odd_rows)) {
            if (colours[light].join(rows)) add(0);
        }
    }
    return sum;
}

template <class Cell>
void gather_box(const Box& box, Joiner& joiner, UnitCells<Cell>& unit) {
    assert(box.split.folding == Folding::none);
    By<Colour, ColourCells<Cell>> colours{ColourCells<Cell>(box, dark, joiner),
                                          ColourCells<Cell>(box, light, joiner)};
    if (!colours[box.layout.heavy].join() || !colours[other(box.layout.heavy)].join()) return;
    const auto [evens, odds] = box.columns.values;
    By<Colour, std::uint32_t> starts, strides;
    unit.rows.clear();
    for (std::uint32_t i = 0; std::cmp_less(i, box.odd_rows.count); ++i) {
        const RowSet darks{box.split.rows[even][box.anchor].dark,
                           box.split.rows[odd][box.odd_rows.first + i].dark};
        unit.rows.push_back({darks, {i, i}, 1});
        for (const Colour colour : {dark, light}) {
            const auto [cells, stride] = colours[colour].of_row_set(i);
            const std::span all(cells, box.columns[table_columns(colour)].count * stride);
            starts[colour] = unit.append(colour, i, all, joiner.limit<Cell>());
            strides[colour] = stride;
        }
    }
    for (int i = 0; i < evens.count; ++i) {
        std::vector<DarkLines>& run = unit.columns[{evens.first + i, odds.first}];
        for (int j = 0; j < odds.count; ++j) {
            run.push_back(
                {{box.split.columns[even][evens.first + i].dark,
                  box.split.columns[odd][odds.first + j].dark},
                 {starts[dark] + i * strides[dark] + j, starts[light] + j * strides[light] + i},
                 1});
        }
    }
}

template void gather_box(const Box&, Joiner&, UnitCells<NarrowCell>&);
template void gather_box(const Box&, Joiner&, UnitCells<WideCell>&);
template Total box_sum<NarrowCell>(const Box&, Joiner&);
template Total box_sum<WideCell>(const Box&, Joiner&);

}  // namespace nqueens::split
