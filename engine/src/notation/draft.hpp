#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "notation/forms.hpp"

namespace nqueens::notation {

/// A board that is stated piece by piece in any order, so its size may come last.
class Draft {
  public:
    enum class Piece { queen, block };

    Draft(const Text& text, std::optional<int> size) : text_(text) {
        if (size) set_size(*size);
    }

    void set_size(int size) {
        if (size_ != unknown && size_ != size) {
            text_.fail(fmt::format("the board has two sizes, {} and {}", size_, size));
        }
        require_board_size(text_, size);
        size_ = size;
    }

    /// `square` is as written, numbered from `base`.
    void add(Piece piece, Square square, int base) {
        if (marks_.size() == max_marks) text_.fail("there are more squares than any board has");
        marks_.push_back({piece, square, base, text_.line_number()});
    }

    /// `how_to_size` is the mend if no size was given.
    [[nodiscard]] Board finish(std::string_view how_to_size) const {
        if (size_ == unknown) text_.fail(fmt::format("the board has no size; add {}", how_to_size));
        Board board(size_);
        for (const auto& [piece, written, base, line] : marks_) {
            const Square square{written.row - base, written.column - base};
            if (std::min(square.row, square.column) < 0 ||
                std::max(square.row, square.column) >= size_) {
                text_.fail_at(line, fmt::format("square {0},{1} is off the {2} by {2} board, "
                                                "which this form numbers from {3}",
                                                written.row, written.column, size_, base));
            }
            piece == Piece::queen ? board.place(square) : board.block(square);
        }
        return board;
    }

  private:
    static constexpr int unknown = -1;
    static constexpr std::size_t max_marks = std::size_t{Board::max_size} * Board::max_size;

    struct Mark {
        Piece piece;
        Square square;
        int base;
        std::uint64_t line;
    };

    const Text& text_;
    int size_ = unknown;
    std::vector<Mark> marks_;
};

}  // namespace nqueens::notation
