#pragma once

// Solving a board that is too large for masks. What is left to do is kept as lists of squares, for
// two searches. One finds a solution quickly if there are many, and never proves anything. The
// other tries everything, which it can where there is little to try.

#include <array>
#include <cstdint>
#include <stop_token>
#include <vector>

#include "board/lines.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens {

/// What is left of a board whose given queens are peaceful, and stand on no block.
struct Completion {
    explicit Completion(const Board& board);

    /// The square's row, column and two diagonals. All lines are numbered together, in that order.
    [[nodiscard]] std::array<int, 4> lines_of(Square square) const noexcept {
        return {square.row, size + square.column,
                2 * size + line_number(Line::rising, square, size),
                4 * size + line_number(Line::falling, square, size)};
    }
    [[nodiscard]] int lines() const noexcept { return 6 * size; }

    int size;
    Columns given;                          ///< Of no meaning in a free row.
    std::vector<int> free_lines;            ///< The rows and columns without a queen.
    std::vector<std::vector<Square>> open;  ///< By row or column: where its queen may stand.
};

// Both give up once they have looked at about `looks` squares, so no clock decides what they find.
// They throw Stopped.

/// Needs an open square in every free line. Never gives `Outcome::impossible`.
[[nodiscard]] SolveResult search_locally(const Completion& board, std::int64_t looks,
                                         const std::stop_token& stop);
[[nodiscard]] SolveResult search_whole(const Completion& board, std::int64_t looks,
                                       const std::stop_token& stop);

}  // namespace nqueens
