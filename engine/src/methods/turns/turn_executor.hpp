#pragma once

#include <cstdint>
#include <vector>

#include "nqueens/board.hpp"
#include "plan/executor.hpp"

namespace nqueens {

/// Counts the solutions of an empty board that a turn maps onto themselves. Their queens come two
/// or four at a time, so the search is tiny beside a full count. A unit is the top queen's column.
class TurnExecutor final : public Executor {
  public:
    /// `size` is from 1 to 32.
    TurnExecutor(int size, Symmetry turn);

    [[nodiscard]] Unit units() const override { return (size_ + 1) / 2; }
    [[nodiscard]] double weight(Unit /*unit*/) const override { return 1; }
    [[nodiscard]] Total value(Unit unit, std::uint64_t part,
                              const std::stop_token& stop) const override;

  private:
    /// The lines that some queens stand on.
    struct Lines {
        std::uint64_t rows = 0, columns = 0, rising = 0, falling = 0;
    };

    [[nodiscard]] Total completions(const Lines& taken, const std::stop_token& stop) const;

    int size_;
    std::vector<Lines> orbit_of_square_;
    std::vector<std::uint64_t> peaceful_columns_;  ///< By row: squares at peace with their images.
};

}  // namespace nqueens
