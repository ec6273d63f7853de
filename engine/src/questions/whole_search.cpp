// The fewest-choices search of methods/sparse/, on lists in place of masks. It branches on the row
// or column with the fewest open squares, divided by how often that line has run out before.

#include <tuple>
#include <utility>

#include "base/stop.hpp"
#include "questions/completion.hpp"

namespace nqueens {
namespace {

struct WholeSearch {
    const Completion& board;
    std::int64_t looks;
    const std::stop_token& stop;
    Columns columns = board.given;
    std::vector<std::uint8_t> is_taken = std::vector<std::uint8_t>(board.lines());
    std::vector<std::int64_t> failures = std::vector<std::int64_t>(board.lines(), 1);

    bool is_open(Square square) {
        --looks;
        int taken = 0;
        for (const int line : board.lines_of(square)) taken |= is_taken[line];
        return taken == 0;
    }

    /// The line to branch on, or -1 if all have their queens.
    int choose() {
        int best = -1;
        std::int64_t fewest = board.size + 1, best_failures = 1;
        looks -= std::ssize(board.free_lines);
        for (const int line : board.free_lines) {
            if (is_taken[line] != 0) continue;
            std::int64_t open = 0;
            const auto is_better = [&] { return open * best_failures < fewest * failures[line]; };
            for (const Square square : board.open[line]) {
                open += is_open(square) ? 1 : 0;
                if (open > 1 && !is_better()) break;
            }
            if (open == 0) ++failures[line];
            if (open <= 1) return line;
            if (is_better())
                std::tie(best, fewest, best_failures) = std::tuple(line, open, failures[line]);
        }
        return best;
    }

    Outcome fill() {
        if (looks < 0) return Outcome::gave_up;
        throw_if_stopped(stop);
        const int line = choose();
        if (line < 0) return Outcome::solved;
        for (const Square square : board.open[line]) {
            if (!is_open(square)) continue;
            columns[square.row] = square.column;
            for (const int each : board.lines_of(square)) is_taken[each] = 1;
            if (const Outcome outcome = fill(); outcome != Outcome::impossible) return outcome;
            for (const int each : board.lines_of(square)) is_taken[each] = 0;
        }
        return Outcome::impossible;
    }
};

}  // namespace

SolveResult search_whole(const Completion& board, std::int64_t looks, const std::stop_token& stop) {
    WholeSearch search{board, looks, stop};
    const Outcome outcome = search.fill();
    return {outcome, outcome == Outcome::solved ? std::move(search.columns) : Columns()};
}

}  // namespace nqueens
