#include "base/refuse.hpp"
#include "count/job.hpp"
#include "methods/turns/turn_executor.hpp"
#include "run/runner.hpp"

namespace nqueens {

void require_empty_for_unique(const Board& board) {
    if (board.is_empty()) return;
    refuse(
        "unique solutions are counted on an empty board only, as queens and blocks do not "
        "turn with it; count all solutions instead");
}

Classes count_classes(int size, Total total, int threads, const std::stop_token& stop,
                      Symmetry fixed_by) {
    if (size <= 1) return Classes{.of_one = total};
    // No reflection fixes a solution of two queens or more, so the turns decide a class's size.
    const int known = fixed_by == Symmetry::identity ? 1 : orbit_size(fixed_by);
    const auto count_fixed_by = [&](Symmetry turn) {
        if (orbit_size(turn) <= known) return total;
        const Setup setup = plan_for_turn(turn).set_up(open_squares(Board(size)), {}, {}, stop);
        return run_plan(*setup.executor, {threads, stop});
    };
    const Total half = count_fixed_by(Symmetry::half_turn);
    const Total quarter = count_fixed_by(Symmetry::quarter_turn);
    if (total < half || (total - half) % 8 != 0) {
        throw_error(ErrorCode::mismatch,
                    "the total for N = {} does not divide into symmetry classes, so it "
                    "is wrong; run the self-test on each machine that counted",
                    size);
    }
    return Classes{0, quarter / 2, (half - quarter) / 4, (total - half) / 8};
}

}  // namespace nqueens
