// Knuth's estimate: fill the board at random, and multiply the numbers of choices on the way. With
// 0 for a dead end, the mean of that product is the number of solutions. By Markov's inequality an
// average of such products is above twice its mean at most half of the time, so 30 independent
// averages are all that far too high at most once in 2^30.

#include <bit>
#include <cstdlib>
#include <random>

#include "board/open_squares.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens {
namespace {

int row_of_fewest_choices(const OpenSquares& open, std::uint64_t rows) {
    int best = std::countr_zero(rows);
    for (; rows != 0; rows &= rows - 1) {
        const int row = std::countr_zero(rows);
        if (squares_in(open[row]) < squares_in(open[best])) best = row;
    }
    return best;
}

double product_of_choices(OpenSquares open, Symmetry turn, std::mt19937_64& random) {
    const int size = static_cast<int>(open.size());
    double product = 1;
    for (std::uint64_t unfilled = low_bits(size); unfilled != 0;) {
        const int row = row_of_fewest_choices(open, unfilled);
        std::uint64_t choices = open[row];
        if (choices == 0) return 0;
        product *= static_cast<double>(squares_in(choices));
        for (auto passed = random() % squares_in(choices); passed > 0; --passed)
            choices &= choices - 1;
        const Square chosen{row, std::countr_zero(choices)};
        Square square = chosen;
        do {
            const std::uint64_t queen = std::uint64_t{1} << square.column;
            if ((open[square.row] & queen) == 0) return 0;
            for (int other = 0; other < size; ++other)
                open[other] &= ~attacked_by(queen, std::abs(other - square.row));
            open[square.row] = 0;
            unfilled &= ~(std::uint64_t{1} << square.row);
            square = image(square, turn, size);
        } while (square != chosen);
    }
    return product;
}

}  // namespace

bool surely_lists_more(const Board& board, Total solutions, const ListOptions& options) {
    constexpr int averages = 30;
    constexpr int tries = 1000;
    require_search_size(board, "list a board");
    const OpenSquares open = open_squares(board);
    const double listed = static_cast<double>(solutions) + static_cast<double>(options.skip);
    const double enough = 2 * tries * listed * (options.unique ? all_symmetries.size() : 1);
    std::mt19937_64 random(1);
    for (int average = 0; average < averages; ++average) {
        double sum = 0;
        for (int i = 0; i < tries && sum <= enough; ++i)
            sum += product_of_choices(open, options.symmetric, random);
        if (sum <= enough) return false;
    }
    return true;
}

}  // namespace nqueens
