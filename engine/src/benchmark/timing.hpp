#pragma once

// What the standard run and the benchmark of one board share.

#include <string>
#include <vector>

#include "nqueens/benchmark.hpp"

namespace nqueens::bench {

/// Runs that are this far apart are noisy, and scores that are closer are level.
inline constexpr double noise_limit = 0.05;
/// Fewer runs say nothing of their own noise.
inline constexpr int least_telling_runs = 3;

/// An empty result with the date and the machine. Throws Error if a shared option is out of range.
[[nodiscard]] Benchmark begin_benchmark(const BenchmarkOptions& options);

[[nodiscard]] double median_of(std::vector<double> values);

/// Adds `timing` with the figures of its runs, which took `seconds`, unless there were none.
void add_timing(Benchmark& result, Timing timing, const std::vector<double>& seconds);

/// Millions of solutions a second.
[[nodiscard]] inline double score_of(Total total, double seconds) noexcept {
    return static_cast<double>(total) / seconds / 1e6;
}

[[noreturn]] void throw_faulty(const std::string& what);

}  // namespace nqueens::bench
