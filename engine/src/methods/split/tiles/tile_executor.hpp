#pragma once

#include <vector>

#include "methods/split/frozen/tile_numbering.hpp"
#include "methods/split/join/join_executor.hpp"
#include "methods/split/tiles/box_sum.hpp"

namespace nqueens::split {

/// Computes split-1. A unit is an anchor with a tile of odd row sets, and its parts are blocks of
/// even by odd column sets.
class TileExecutor final : public JoinExecutor {
  public:
    TileExecutor(const OpenSquares& open, Kernel kernel, Resources offered,
                 const Tuning& tuning = {});

    [[nodiscard]] Unit units() const override { return numbering_.units(); }
    /// In processor cycles, roughly.
    [[nodiscard]] double weight(Unit unit) const override;
    [[nodiscard]] std::uint64_t parts(Unit unit) const override;
    /// Only for a board that is not folded, as one with a closed square.
    [[nodiscard]] std::vector<std::uint8_t> pick(Unit unit, std::span<const Total> tickets,
                                                 const std::stop_token& stop) const override;
    [[nodiscard]] double time_part(Unit unit, std::uint64_t part, std::uint64_t draw,
                                   const std::stop_token& stop) const override;
    [[nodiscard]] std::optional<Unit> next_unit(std::optional<Unit> previous) const override;

  private:
    Total sum(Unit unit, std::uint64_t part, Joiner& joiner, bool is_wide) const override;
    void list_preparations();
    [[nodiscard]] int blocks(const Tile& tile, Parity parity) const;
    [[nodiscard]] SetRange odd_rows_of(const Tile& tile) const;
    [[nodiscard]] Box box_of(const Tile& tile, std::uint64_t part) const;

    OpenSquares open_;
    std::vector<Split> splits_;
    TileNumbering numbering_;
    std::vector<Layout> layouts_;
    double cache_bytes_ = 0;
    int tiles_at_once_ = 1;
};

}  // namespace nqueens::split
