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

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "base/refuse.hpp"
#include "board/open_squares.hpp"
#include "nqueens/total.hpp"

namespace nqueens {

class SquareSums {
  public:
    /// The board has at most 64 rows.
    explicit SquareSums(const Board& board) : board_(board) {
        const int n = board.size();
        for (int row = 0; row < n; ++row) {
            std::vector<Square> derivable = derivable_in(row);
            if (derivable.size() > derived_.size()) derived_ = std::move(derivable);
        }
        std::set<Square> leaders;
        for (int i = 0; i < n * n; ++i) {
            if (const Square square{i / n, i % n}; is_unknown(square))
                leaders.insert(leader(square));
        }
        for (const Square square : derived_) leaders.erase(leader(square));
        to_count_.assign(leaders.begin(), leaders.end());
    }

    [[nodiscard]] const std::vector<Square>& to_count() const noexcept { return to_count_; }

    /// Every square's solutions, from the board's total and the counts of `to_count()`.
    /// Throws Error if they do not add up.
    [[nodiscard]] std::vector<std::vector<Total>> complete(Total total,
                                                           std::span<const Total> counts) const {
        const int n = board_.size();
        std::map<Square, Total> of_orbit;  // A closed square's is left at 0.
        for (const Square queen : board_.queens()) of_orbit[leader(queen)] = total;
        for (std::size_t i = 0; i < to_count_.size(); ++i) of_orbit[to_count_[i]] = counts[i];
        for (const Square square : derived_) {
            const Square own = leader(square);
            Total rest = total;
            int members = 1;
            for (int row = 0; row < n; ++row) {
                if (row == square.row) continue;
                const Square orbit = leader({row, square.column});
                members += orbit == own ? 1 : 0;
                rest -= orbit == own ? 0 : of_orbit[orbit];
            }
            of_orbit[own] = rest / members;
        }
        std::vector by_square(n, std::vector<Total>(n));
        for (int i = 0; i < n * n; ++i) by_square[i / n][i % n] = of_orbit[leader({i / n, i % n})];
        require_sums(by_square, total);
        return by_square;
    }

  private:
    /// The least square of the orbit, which stands for it.
    [[nodiscard]] Square leader(Square square) const {
        Square least = square;
        for (const Symmetry symmetry : group_) {
            least = std::min(least, image(square, symmetry, board_.size()));
        }
        return least;
    }

    /// A square follows from its column only if no other orbit of the row comes into that column.
    [[nodiscard]] std::vector<Square> derivable_in(int row) const {
        std::set<Square> of_row;
        for (int column = 0; column < board_.size(); ++column) {
            if (is_unknown({row, column})) of_row.insert(leader({row, column}));
        }
        std::vector<Square> derivable;
        std::set<Square> taken;
        for (int column = 0; column < board_.size(); ++column) {
            const Square own = leader({row, column});
            bool is_alone = is_unknown({row, column});
            for (int other = 0; is_alone && other < board_.size(); ++other) {
                const Square orbit = leader({other, column});
                is_alone = orbit == own || !of_row.contains(orbit);
            }
            if (is_alone && taken.insert(own).second) derivable.push_back({row, column});
        }
        return derivable;
    }

    [[nodiscard]] bool is_unknown(Square square) const {
        return (open_[square.row] >> square.column & 1) != 0 && !board_.has_queen(square);
    }

    static void require_sums(const std::vector<std::vector<Total>>& by_square, Total total) {
        for (std::size_t line = 0; line < by_square.size(); ++line) {
            Total of_row = 0;
            Total of_column = 0;
            for (std::size_t i = 0; i < by_square.size(); ++i) {
                of_row += by_square[line][i];
                of_column += by_square[i][line];
            }
            if (of_row == total && of_column == total) continue;
            throw_error(ErrorCode::mismatch,
                        "the squares of a row or a column do not add up to the total, {}; "
                        "run the self-test, and report this board",
                        total);
        }
    }

    Board board_;
    OpenSquares open_ = open_squares(board_);
    std::vector<Symmetry> group_ = symmetries_of(open_);
    std::vector<Square> to_count_;
    std::vector<Square> derived_;  ///< All in one row, and each of another orbit.
};

}  // namespace nqueens
