#pragma once

#include <optional>
#include <string>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

struct BySquareResult {
    /// The count of the whole board, with the time of all the work. It has no total if any of the
    /// work was stopped.
    CountResult count;
    /// By row, then by column: the solutions that have a queen there. Empty without a total.
    std::vector<std::vector<Total>> by_square;
};

/// Counts the solutions through every square. It takes about N * N / 8 counts on an empty board,
/// and up to one for each open square on another, all with these `options`; `on_start` is
/// called for the first alone.
/// Throws as `count` does, if `options` ask for a ledger, a shard or unique solutions, and with
/// ErrorCode::mismatch if a row or a column does not add up to the total.
[[nodiscard]] BySquareResult count_by_square(const Board& board, const CountOptions& options = {});

/// The counts of `board` as an SVG heat map with a legend. `base`, 0 or 1, is the number of the top
/// row and the left column. Throws Error unless the result is finished and of the board's size.
[[nodiscard]] std::string draw_heat_map(const Board& board, const BySquareResult& result,
                                        int base = 0);

/// The counts as a table of text. With a `base`, its rows and columns are numbered from there.
[[nodiscard]] std::string draw_table(const BySquareResult& result, std::optional<int> base = {});

}  // namespace nqueens
