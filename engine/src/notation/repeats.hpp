#pragma once

#include "notation/readings.hpp"

namespace nqueens::notation {

/// A short cut through long listings. A line that differs from the last board's only in its serial
/// number and in its columns needs no second look, which costs three times as much.
class Repeats {
  public:
    /// Takes the next line if it is such a one, past a title that repeats in the same way.
    [[nodiscard]] Found take(Input& input);
    /// Must see each board that is read in the long way.
    void learn(const Input& input, const BoardRecord& record);

  private:
    struct Line {
        std::string frame;  ///< Its text, with a line break for each number, and no padding.
        Columns numbers;
        std::uint64_t number = 0;

        void cut(const Text::Piece& piece);
    };

    [[nodiscard]] Found take_columns(Input& input);

    Line line_, board_;  ///< The last that was seen, and the last that was a board.
    BoardForm form_ = {};
    std::string title_;       ///< The frame of the last talk.
    std::uint64_t next_ = 0;  ///< The line that may be taken, as nothing else has come between.
    std::uint64_t last_line_ = 0;  ///< Of the last board that was learnt from.
    int first_ = 0, size_ = 0;     ///< Where the columns are among the numbers. The size may be 0.
    /// Whether the frame is known to hold even a list with a column twice, which could be pairs.
    bool takes_any_ = false;
};

}  // namespace nqueens::notation
