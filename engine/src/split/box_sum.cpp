#include "split/box_sum.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <type_traits>

#include "plan/stop.hpp"

namespace nqueens::split {
namespace {

enum class Joined { counted, all_zero, overflowed };

/// One colour's cells of a box. The keyed join fills them for all row sets at once, which is what
/// pays for its tree. The lane join fills one row set's at a time, while they stay in the cache.
template <class Cell>
class ColourCells {
  public:
    static constexpr bool is_narrow = std::is_same_v<Cell, NarrowCell>;

    ColourCells(const SplitContext& context, const Box& box, int colour, Workspace& workspace)
        : context_(context),
          box_(box),
          colour_(colour),
          workspace_(workspace),
          rows_(box.columns[1 - colour].count) {}

    Joined join(const std::stop_token& stop) {
        const Joined joined = is_narrow && context_.layout.colour(colour_).by_lanes
                                  ? load_lanes(stop)
                                  : join_keyed(stop);
        set_at_.resize(round_up(set_at_.size(), cell_block));
        return joined;
    }

    /// The table's column set at each position, padded.
    [[nodiscard]] std::span<const std::uint16_t> set_at() const { return set_at_; }

    CellRows<Cell> of_row_set(int row_set) {
        if constexpr (is_narrow) {
            if (lane_table_) return count_lanes(lane_tile_->of_row_set[row_set]);
        }
        return {cells_.row(row_set), cells_.stride * context_.tables.row_sets_of_probes(box_)};
    }

  private:
    void make_cells(std::size_t rows, std::size_t stride) {
        std::vector<Cell>& storage = std::get<Workspace::Matrices<Cell>>(workspace_.cells)[colour_];
        constexpr std::size_t line = 64;
        storage.assign(rows * stride + line, 0);
        const std::size_t skipped_bytes = -reinterpret_cast<std::uintptr_t>(storage.data()) % line;
        cells_ = {storage.data() + skipped_bytes / sizeof(Cell), stride};
    }

    Joined join_keyed(const std::stop_token& stop) {
        const auto table = context_.tables.keyed_table(colour_, box_, stop);
        if (table->all.size == 0) return Joined::all_zero;
        const auto probes = context_.tables.keyed_probes(colour_, box_, stop);
        set_at_.resize(box_.columns[colour_].count);
        std::iota(set_at_.begin(), set_at_.end(), 0);
        const std::size_t rows = rows_ * context_.tables.row_sets_of_probes(box_);
        make_cells(rows, round_up(set_at_.size(), cell_block));
        const std::uint64_t reached =
            probes->join(*table, context_.kernel, cells_, rows, workspace_.candidates, stop);
        if (is_narrow && reached > context_.narrow_cell_limit) return Joined::overflowed;
        return reached == 0 ? Joined::all_zero : Joined::counted;
    }

    Joined load_lanes(const std::stop_token& stop) {
        lane_table_ = context_.tables.lane_table(colour_, box_, stop);
        lane_tile_ = context_.tables.lane_probes(colour_, box_, stop);
        set_at_ = lane_table_->set_at;
        // The kernel does not look for an overflow, so there must be too few pairs for one.
        const bool safe =
            std::ranges::all_of(lane_tile_->of_row_set, [&](const LaneProbes& probes) {
                return probes.fullest * lane_table_->fullest <= context_.narrow_cell_limit;
            });
        return safe ? Joined::counted : Joined::overflowed;
    }

    CellRows<Cell> count_lanes(const LaneProbes& probes) {
        make_cells(rows_, round_up(set_at_.size(), context_.kernel.lanes() / 2));
        runs_.resize(probes.runs.size());
        std::size_t wanted = 0;
        for (const LaneProbes::Run run : probes.runs) {
            runs_[wanted] = run;
            wanted += run.column_set < rows_ ? 1 : 0;
        }
        context_.kernel.count_lanes(*lane_table_, context_.layout.colour(colour_).probe_board,
                                    probes, std::span(runs_).first(wanted), cells_);
        return cells_;
    }

    const SplitContext& context_;
    const Box& box_;
    int colour_;
    Workspace& workspace_;
    std::size_t rows_;
    CellRows<Cell> cells_{};
    std::vector<std::uint16_t> set_at_;
    std::shared_ptr<const LaneTable> lane_table_;
    std::shared_ptr<const LaneTile> lane_tile_;
    std::vector<LaneProbes::Run> runs_;
};

/// The folding weights of a box's cells, laid out by the two colours' positions.
class CellWeights {
  public:
    CellWeights(const Split& split, const Box& box, std::span<const std::uint16_t> even_set_at,
                std::span<const std::uint16_t> odd_set_at)
        : none_(even_set_at.size()),
          once_(none_),
          transposed_(none_),
          rows_(odd_set_at.size(), none_.data()),
          pairing_{even_set_at, odd_set_at, rows_} {
        for (int i = 0; i < box.columns[even].count; ++i) {
            const int set = box.columns[even].first + even_set_at[i];
            once_[i] = split.mirror_weight(set);
            transposed_[i] = once_[i] * (split.is_below(box.anchor, even, set) ? 2 : 1);
        }
        for (int j = 0; j < box.columns[odd].count; ++j) {
            const int set = box.columns[odd].first + odd_set_at[j];
            rows_[j] = split.is_below(box.anchor, odd, set) ? transposed_.data() : once_.data();
        }
    }

    [[nodiscard]] const Pairing& pairing() const { return pairing_; }

  private:
    std::vector<std::uint16_t> none_, once_, transposed_;
    std::vector<const std::uint16_t*> rows_;
    Pairing pairing_;
};

template <class Cell>
Total dot(const JoinKernel& kernel, CellRows<Cell> darks, CellRows<Cell> lights,
          const Pairing& pairing) {
    if constexpr (std::is_same_v<Cell, NarrowCell>) {
        if (const auto sum = kernel.small_dot(darks, lights, pairing)) return *sum;
    }
    return exact_dot(darks, lights, pairing);
}

/// Gives nothing if a cell does not fit.
template <class Cell>
std::optional<Total> sum_with_cells(const SplitContext& context, const Box& box,
                                    Workspace& workspace, const std::stop_token& stop) {
    std::array colours{ColourCells<Cell>(context, box, dark, workspace),
                       ColourCells<Cell>(context, box, light, workspace)};
    for (const int colour : {context.layout.heavy(), 1 - context.layout.heavy()}) {
        const Joined joined = colours[colour].join(stop);
        if (joined == Joined::all_zero) return 0;
        if (joined == Joined::overflowed) return std::nullopt;
    }
    const CellWeights weights(context.split, box, colours[dark].set_at(), colours[light].set_at());
    Total sum = 0;
    for (int i = 0; i < box.odd_rows.count; ++i) {
        throw_if_stopped(stop);
        sum += context.split.row_weight(box.anchor, box.odd_rows.first + i) *
               dot(context.kernel, colours[dark].of_row_set(i), colours[light].of_row_set(i),
                   weights.pairing());
    }
    return sum;
}

}  // namespace

Total box_sum(const SplitContext& context, const Box& box, Workspace& workspace,
              const std::stop_token& stop) {
    if (const auto sum = sum_with_cells<NarrowCell>(context, box, workspace, stop)) return *sum;
    return sum_with_cells<WideCell>(context, box, workspace, stop).value();
}

}  // namespace nqueens::split
