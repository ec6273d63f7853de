// The queens on the board are always peaceful. A step takes a random row or column that has none,
// puts one on its cheapest open square, and lifts off those that she attacks. A square costs the
// weights of the rows and columns that this would empty. A line gains weight whenever it has to be
// filled, so the queens that are hard to place come to stay, and the search leaves its circles.

#include <algorithm>
#include <limits>
#include <random>
#include <utility>

#include "base/stop.hpp"
#include "questions/completion.hpp"

namespace nqueens {

SolveResult search_locally(const Completion& board, std::int64_t looks,
                           const std::stop_token& stop) {
    // At 256, a board of 1,000 rows with 20 open squares in each takes over eight times as long.
    constexpr int steps_to_a_random_one = 4096;
    std::mt19937_64 random(looks);
    std::vector<std::int64_t> weights(board.open.size(), 1);
    // By line: what it costs to lift its queen, or 0 if it has none; and where she stands.
    std::vector<std::int64_t> costs(board.lines());
    std::vector<Square> queens(board.lines());
    Columns columns = board.given;
    // Some of these may have been filled since.
    for (std::vector<int> empty = board.free_lines; !empty.empty();) {
        std::swap(empty[random() % empty.size()], empty.back());
        const int line = empty.back();
        empty.pop_back();
        if (costs[line] != 0) continue;
        if (looks < 0) return {Outcome::gave_up, {}};
        throw_if_stopped(stop);

        const std::vector<Square>& squares = board.open[line];
        Square best;
        std::int64_t least = std::numeric_limits<std::int64_t>::max();
        // A random start settles ties. Now and then it is the only choice, as two lines whose
        // weights rise together could otherwise lift each other's queens for ever.
        std::size_t left = random() % steps_to_a_random_one == 0 ? 1 : squares.size();
        for (std::size_t i = random() % squares.size(); left > 0 && least > 0;
             --left, --looks, i = i + 1 < squares.size() ? i + 1 : 0) {
            std::int64_t cost = 0;
            for (const int each : board.lines_of(squares[i])) cost += costs[each];
            if (cost < least) best = squares[i];
            least = std::min(least, cost);
        }
        // The rest of a step takes about as long as this many looks.
        looks -= 32;

        ++weights[line];
        const std::array<int, 4> own = board.lines_of(best);
        for (const int each : own) {
            if (costs[each] != 0) {
                const std::array<int, 4> lifted = board.lines_of(queens[each]);
                for (const int freed : lifted) costs[freed] = 0;
                empty.insert(empty.end(), lifted.begin(), lifted.begin() + 2);
            }
            costs[each] = weights[own[0]] + weights[own[1]];
            queens[each] = best;
        }
        columns[best.row] = best.column;
    }
    return {Outcome::solved, std::move(columns)};
}

}  // namespace nqueens
