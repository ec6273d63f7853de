#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "nqueens/notation.hpp"
#include "terminal/drawing.hpp"
#include "terminal/output.hpp"

namespace nqueens::app {

/// Prints solutions of one size. With no notation, they are drawn on a terminal that is wide
/// enough, and are otherwise columns.
class BoardPrinter {
  public:
    /// Throws Error at once if the notation cannot hold that size.
    BoardPrinter(std::optional<Notation> notation, int size, int base)
        : writer_(print, notation.value_or(Notation::columns), base),
          drawing_(notation ? std::nullopt : drawing_for_output(size, base)) {
        if (notation) require_writable(*notation, size);
    }

    /// Says that the next solutions are this board's, so that drawings show what was given.
    void set_puzzle(const Board& puzzle) {
        writer_.set_puzzle(puzzle);
        if (!drawing_) return;
        drawing_->given = puzzle.queens();
        blocks_ = puzzle.blocks();
    }

    void print_solution(std::span<const int> columns) {
        if (!drawing_) return writer_.write(columns);
        if (std::exchange(any_drawn_, true)) print("\n");
        Board board = Board::from_columns(columns);
        for (const Square square : blocks_) board.block(square);
        print(draw(board, *drawing_));
    }

    void flush() {
        writer_.flush();
        flush_output();
    }

    void finish() {
        writer_.finish();
        flush_output();
    }

  private:
    BoardWriter writer_;
    std::optional<DrawOptions> drawing_;
    std::vector<Square> blocks_;
    bool any_drawn_ = false;
};

}  // namespace nqueens::app
