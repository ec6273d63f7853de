#pragma once

// Which squares must be counted to know the solutions through all of them, and how the rest follow.
//
// Squares that a symmetry of the board exchanges have one count, so each such orbit is counted
// once. Every column adds up to the total, so one row need not be counted at all: each of its
// squares is the total less the rest of its column. That row's own sum is not used, and is left to
// check the others. Any one count that is too high makes it too low, and the other way round.
//
// Deriving a column from the rows as well would save a little more, and leave no check: the last
// sum would then hold whatever the counts were.

#include <cstdint>
#include <span>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/total.hpp"

namespace nqueens {

class SquareSums {
  public:
    /// The board has at most 64 rows.
    explicit SquareSums(const Board& board);

    [[nodiscard]] const std::vector<Square>& to_count() const noexcept { return to_count_; }

    /// Every square's solutions, from the board's total and the counts of `to_count()`.
    /// Throws Error if they do not add up.
    [[nodiscard]] std::vector<std::vector<Total>> complete(Total total,
                                                           std::span<const Total> counts) const;

  private:
    /// The least square of the orbit, which stands for it.
    [[nodiscard]] Square leader(Square square) const;
    [[nodiscard]] std::vector<Square> derivable_in(int row) const;
    [[nodiscard]] bool is_unknown(Square square) const;

    Board board_;
    std::vector<std::uint64_t> open_;
    std::vector<Symmetry> group_;
    std::vector<Square> to_count_;
    std::vector<Square> derived_;  ///< All in one row, and each of another orbit.
};

}  // namespace nqueens
