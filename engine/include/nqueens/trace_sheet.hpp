#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "nqueens/notation.hpp"

namespace nqueens {

struct TraceSheetOptions {
    static constexpr int max_steps = 1000;

    /// The sheet ends with this many solutions, at least 1.
    std::uint64_t solutions = 1;
    /// Or after this many steps, from 1 to `max_steps`. The default reaches a solution of 6 rows.
    int steps = 200;
    int base = 0;  ///< The number of the top row and the left column, 0 or 1.
};

struct TraceSheet {
    std::string svg;
    /// Whether the limit of steps ended the sheet before the search was over. The sheet says so
    /// too.
    bool is_cut_short = false;
};

/// Draws the steps of `trace` as one picture, each with a caption, the attacked squares and the
/// attacker. Throws Error as `trace` does, and if an option is out of range.
[[nodiscard]] TraceSheet draw_trace(const Board& board, const TraceSheetOptions& options = {});

struct TraceTextOptions {
    std::uint64_t solutions = 1;  ///< The text ends with this many solutions.
    int base = 0;
    /// How to draw the board after each move. Without it, boards are grids.
    std::optional<DrawOptions> drawing{};
    std::stop_token stop{};
};

/// Tells the steps of `trace` in words and boards, as they come. Throws Error as `trace` does.
Ending write_trace(const Board& board, const BoardWriter::Sink& sink,
                   const TraceTextOptions& options = {});

}  // namespace nqueens
