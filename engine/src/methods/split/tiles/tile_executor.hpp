#pragma once

#include <mutex>
#include <vector>

#include "methods/split/frozen/tile_numbering.hpp"
#include "methods/split/tiles/box_sum.hpp"
#include "plan/plan.hpp"

namespace nqueens::split {

/// Computes split-1. A unit is an anchor with a tile of odd row sets, and its parts are blocks of
/// even by odd column sets.
class TileExecutor final : public Executor {
  public:
    TileExecutor(const OpenSquares& open, Kernel kernel, Resources offered,
                 const Tuning& tuning = {});

    /// What the plan will use of the offer. That is more only if one thread cannot do with it.
    [[nodiscard]] Resources resources() const noexcept { return resources_; }

    [[nodiscard]] Unit units() const override { return numbering_.units(); }
    /// In processor cycles, roughly.
    [[nodiscard]] double weight(Unit unit) const override;
    [[nodiscard]] std::uint64_t parts(Unit unit) const override;
    [[nodiscard]] Total value(Unit unit, std::uint64_t part,
                              const std::stop_token& stop) const override;
    [[nodiscard]] std::optional<Unit> next_unit(std::optional<Unit> previous) const override;
    [[nodiscard]] std::uint64_t preparations() const override { return preparations_.size(); }
    void prepare(std::uint64_t index, const std::stop_token& stop) const override;
    double load_tables(Unit unit, std::uint64_t part, const std::stop_token& stop) const override;

    /// Which probes a unit reads and a preparation builds, for simulating a run.
    [[nodiscard]] Tile tile_of(Unit unit) const { return numbering_.tile_of(unit); }
    [[nodiscard]] Tile prepared_tile(std::uint64_t index) const {
        return preparations_[index].tile;
    }

  private:
    struct Preparation {
        Tile tile;
        Colour colour;
        Box box;
    };

    void share_out_memory(Resources offered);
    void list_preparations();
    [[nodiscard]] int blocks(const Tile& tile, Parity parity) const;
    [[nodiscard]] SetRange odd_rows_of(const Tile& tile) const;
    [[nodiscard]] Box box_of(const Tile& tile, std::uint64_t part) const;
    [[nodiscard]] SplitContext context_of(std::size_t split) const;

    const JoinKernel& kernel_;
    Tuning tuning_;
    std::vector<Split> splits_;
    TileNumbering numbering_;
    std::vector<Layout> layouts_;
    Resources resources_;
    std::uint64_t cache_bytes_ = 0;
    int tiles_at_once_ = 1;
    std::vector<Preparation> preparations_;
    std::unique_ptr<TableCache> cache_;
    std::vector<TableSource> sources_;

    mutable std::mutex idle_mutex_;
    mutable std::vector<Workspace> idle_workspaces_;
};

}  // namespace nqueens::split
