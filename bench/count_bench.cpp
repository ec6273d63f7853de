// Whole counts by each method, kernel and number of threads, beside the textbook search.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "nqueens/count.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {
namespace {

constexpr int size = 15;

/// The recursive bitboard search that every textbook has.
std::uint64_t completions(std::uint32_t free_columns, std::uint32_t left, std::uint32_t right) {
    if (free_columns == 0) return 1;
    std::uint64_t found = 0;
    for (std::uint32_t open = free_columns & ~(left | right); open != 0; open &= open - 1) {
        const std::uint32_t queen = open & -open;
        found += completions(free_columns ^ queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return found;
}

/// With the left-right mirror, as textbooks go on to add.
void textbook(benchmark::State& state) {
    const auto n = static_cast<int>(state.range(0));
    for ([[maybe_unused]] auto iteration : state) {
        std::uint64_t total = 0;
        for (std::uint32_t queen = 1, mirrored = 1U << (n - 1); queen <= mirrored;
             queen <<= 1, mirrored >>= 1) {
            total += (queen == mirrored ? 1 : 2) *
                     completions(((1U << n) - 1) ^ queen, queen << 1, queen >> 1);
        }
        benchmark::DoNotOptimize(total);
    }
}
BENCHMARK(textbook)->Arg(size)->Unit(benchmark::kMillisecond);

void whole_count(benchmark::State& state, const CountOptions& options) {
    const Board board(static_cast<int>(state.range(0)));
    for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(count(board, options));
}

[[maybe_unused]] const bool registered = [] {
    for (const Method method : {Method::backtrack, Method::split}) {
        for (const std::string& kernel : available_kernels()) {
            for (int threads = 1; threads <= usable_cores(); threads *= 2) {
                const std::string name =
                    fmt::format("{}/{}/threads:{}", to_string(method), kernel, threads);
                const CountOptions options{.method = method, .kernel = kernel, .threads = threads};
                benchmark::RegisterBenchmark(name.c_str(), whole_count, options)
                    ->Arg(size)
                    ->UseRealTime()
                    ->Unit(benchmark::kMillisecond);
            }
        }
    }
    return true;
}();

}  // namespace
}  // namespace nqueens
