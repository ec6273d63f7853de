#include <benchmark/benchmark.h>

#include <random>

#include "base/clock.hpp"
#include "nqueens/count.hpp"
#include "nqueens/sample.hpp"

namespace nqueens {
namespace {

/// On one thread. The counter `counts` is its time over that of a count of the same board. The
/// arguments are N, and 1 for a given queen.
void sample_a_thousand(benchmark::State& state) {
    Board board(static_cast<int>(state.range(0)));
    if (state.range(1) == 1) board.place({2, 5});
    const double start = thread_cpu_seconds();
    benchmark::DoNotOptimize(count(board, {.threads = 1}));
    const double counted = thread_cpu_seconds();
    for (std::uint64_t seed = 0; state.KeepRunning(); ++seed)
        sample(board, seed, [](auto) { return true; }, {.limit = 1000, .threads = 1});
    state.counters["counts"] = {(thread_cpu_seconds() - counted) / (counted - start),
                                benchmark::Counter::kAvgIterations};
}
BENCHMARK(sample_a_thousand)
    ->ArgsProduct({{18, 19, 20, 21}, {0}})
    ->Args({18, 1})
    ->ArgNames({"n", "queen"})
    ->Unit(benchmark::kMillisecond);

/// The arguments are N, the percentage of rows with a given queen, and that of blocked squares.
void complete_a_large_board(benchmark::State& state) {
    const auto size = static_cast<int>(state.range(0));
    std::mt19937_64 random;
    const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
    Board board(size);
    for (int i = 0; i < size * size; ++i) {
        if (below(100) < state.range(2)) board.block({i / size, i % size});
    }
    for (std::int64_t left = size * state.range(1) / 100; left > 0;) {
        const Square square{below(size), below(size)};
        if (board.has_queen(square) || !board.is_safe(square)) continue;
        board.place(square);
        --left;
    }
    while (state.KeepRunning()) {
        if (solve(board).outcome != Outcome::solved) state.SkipWithError("it found no solution");
    }
}
BENCHMARK(complete_a_large_board)
    ->ArgsProduct({{200, 1000}, {1, 20, 60}, {0, 50}})
    ->Args({1000, 20, 95})
    ->ArgNames({"n", "given", "blocked"})
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace nqueens
