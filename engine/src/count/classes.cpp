#include "count/classes.hpp"

#include <fmt/format.h>

#include "methods/turns/turn_executor.hpp"
#include "run/runner.hpp"

namespace nqueens {
namespace {

std::optional<Total> count_fixed_by(Symmetry turn, int size, int threads,
                                    const std::stop_token& stop) {
    const TurnExecutor plan(size, turn);
    Total sum = 0;
    const UnitStream stream{every_unit(plan), [&](const UnitResult& done) { sum += done.value; }};
    return run_units(plan, stream, threads, stop) ? std::optional(sum) : std::nullopt;
}

}  // namespace

void require_empty_for_unique(const Board& board) {
    if (board.is_empty()) return;
    throw Error(ErrorCode::bad_input,
                "unique solutions are counted on an empty board only, as queens and blocks do not "
                "turn with it; count all solutions instead");
}

std::optional<Classes> count_classes(int size, Total total, int threads,
                                     const std::stop_token& stop) {
    if (size <= 1) return Classes{.of_one = total};
    // No reflection fixes a solution of two queens or more, so the turns decide a class's size.
    const auto half = count_fixed_by(Symmetry::half_turn, size, threads, stop);
    const auto quarter = count_fixed_by(Symmetry::quarter_turn, size, threads, stop);
    if (!half || !quarter) return std::nullopt;
    if (total < *half || (total - *half) % 8 != 0) {
        throw Error(ErrorCode::mismatch,
                    fmt::format("the total for N = {} does not divide into symmetry classes, so it "
                                "is wrong; run the self-test on each machine that counted",
                                size));
    }
    return Classes{0, *quarter / 2, (*half - *quarter) / 4, (total - *half) / 8};
}

}  // namespace nqueens
