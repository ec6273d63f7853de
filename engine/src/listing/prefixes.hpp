#pragma once

#include <array>
#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

#include "board/open_squares.hpp"
#include "simd/kernel.hpp"

namespace nqueens::listing {

/// Cuts a listing into short jobs, by placing the upper rows' queens in lexicographic order.
///
/// Row-by-row order can spend years below a prefix that has no completion, so on a large board the
/// fewest-choices search is asked first whether there is one.
class Prefixes {
  public:
    /// With `unique`, leaves out most of the solutions that are not the least of their class.
    Prefixes(const OpenSquares& open, bool unique);

    /// How many rows a prefix fills.
    [[nodiscard]] int rows() const { return rows_; }

    /// Takes the board under a prefix that fills `filled` rows, from 1 to `rows()`, and says
    /// whether to leave out all that is below it.
    using PassOver = std::function<bool(const OpenSquares& open, int filled)>;

    /// The board under the next prefix, whose rows have one open square each. Throws Stopped.
    [[nodiscard]] std::optional<OpenSquares> next(const std::stop_token& stop,
                                                  const PassOver& pass_over = {});

  private:
    struct Level {
        OpenSquares open;
        std::uint64_t untried = 0;
    };

    [[nodiscard]] bool is_worth_entering(const OpenSquares& open, int filled,
                                         const std::stop_token& stop);

    bool unique_;
    int rows_;
    int vetted_rows_;
    std::optional<OpenSquares> start_;
    std::vector<Level> path_;
    Columns witness_;  ///< The last completion found. It vouches for all its own prefixes.
};

/// Takes a solution as one byte a row: the column of its queen.
using OnPackedSolution = std::function<void(std::span<const std::uint8_t>)>;

/// Visits the solutions below one of those prefixes, in lexicographic order. Throws Stopped.
void visit_prefix(const OpenSquares& prefix, Kernel kernel, const OnPackedSolution& on_solution,
                  const std::stop_token& stop);

/// All that a vector kernel sees of a board: the rows that still have a choice, from the top down,
/// and the columns that they share, which are as many.
struct FreeRows {
    static constexpr int widest_board = 32;
    /// A column's rank is its place among the free columns.
    static constexpr int rank_bits = 4;
    static constexpr int most = 1 << rank_bits;

    int count = 0;
    std::array<int, most> row{};
    std::array<std::uint32_t, most> open{};
    std::uint32_t columns = 0;
    std::array<std::uint8_t, widest_board> rank_of_column{};
};

/// A way to fill the free rows: their columns' ranks as the digits of a number, the last row's
/// lowest. So fillings compare as their solutions do.
using Filling = std::uint64_t;

/// Finds every filling, in no order, of one row or more that each have a square. Throws Stopped.
using FindFillings = std::vector<Filling> (*)(const FreeRows&, const std::stop_token&);

/// Null for the scalar kernel.
[[nodiscard]] FindFillings find_fillings_for(Kernel kernel);

}  // namespace nqueens::listing
