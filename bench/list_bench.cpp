#include <benchmark/benchmark.h>

#include <sstream>

#include "nqueens/notation.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens {
namespace {

/// Searches and formats, as `nqueens list` does. The arguments are N, the threads, and 1 for
/// `unique`.
void list_as_columns(benchmark::State& state) {
    const Board board(static_cast<int>(state.range(0)));
    BoardWriter writer([](std::string_view text) { benchmark::DoNotOptimize(text); },
                       Notation::columns);
    const auto write = [&](std::span<const int> columns) {
        writer.write(columns);
        return true;
    };
    const ListOptions options{.threads = static_cast<int>(state.range(1)),
                              .unique = state.range(2) == 1};
    std::uint64_t solutions = 0;
    while (state.KeepRunning()) {
        solutions += list(board, write, options).solutions;
    }
    state.SetItemsProcessed(static_cast<std::int64_t>(solutions));
}
BENCHMARK(list_as_columns)
    ->ArgsProduct({{13, 15}, {1, 2}, {0, 1}})
    ->ArgNames({"n", "threads", "unique"})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

void solve_write_read_check(benchmark::State& state) {
    while (state.KeepRunning()) {
        std::stringstream pipe;
        BoardWriter writer([&](std::string_view text) { pipe << text; }, Notation::columns);
        writer.write(solve(static_cast<int>(state.range(0))).columns);
        writer.finish();
        const BoardRecord record = *BoardReader(pipe).next();
        if (check(std::get<Columns>(record.board)).verdict != Verdict::solution) {
            state.SkipWithError("the board is no solution");
        }
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(solve_write_read_check)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace nqueens
