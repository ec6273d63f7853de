#pragma once

#include <algorithm>
#include <vector>

#include "board/lines.hpp"

namespace nqueens {

/// What a drawing marks on a board.
class Faults {
  public:
    /// The outermost queens of a line that has several.
    struct Stretch {
        Square first;
        Square last;
    };

    explicit Faults(const Board& board) : board_(board) {
        const std::vector<Square> queens = board.queens();
        for (const Line line : all_lines) {
            std::vector<std::optional<Stretch>>& stretches = lines_[static_cast<int>(line)];
            stretches.resize(2 * static_cast<std::size_t>(board.size()));
            for (const Square queen : queens) {
                std::optional<Stretch>& stretch = stretches[line_number(line, queen, board.size())];
                stretch = Stretch{stretch ? stretch->first : queen, queen};
            }
            for (std::optional<Stretch>& stretch : stretches) {
                if (stretch && stretch->first == stretch->last) stretch.reset();
            }
        }
    }

    /// Whether the queen is attacked, or stands on a blocked square.
    [[nodiscard]] bool is_at_fault(Square queen) const {
        return board_.is_blocked(queen) || std::ranges::any_of(all_lines, [&](Line line) {
                   const int number = line_number(line, queen, board_.size());
                   return lines_[static_cast<int>(line)][number].has_value();
               });
    }

    [[nodiscard]] std::vector<Stretch> stretches() const {
        std::vector<Stretch> all;
        for (const auto& stretches : lines_) {
            for (const std::optional<Stretch>& stretch : stretches) {
                if (stretch) all.push_back(*stretch);
            }
        }
        return all;
    }

  private:
    const Board& board_;
    std::array<std::vector<std::optional<Stretch>>, all_lines.size()> lines_;
};

}  // namespace nqueens
