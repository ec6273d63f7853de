#pragma once

#include <span>
#include <vector>

#include "benchmark/workload.hpp"
#include "count/job.hpp"
#include "nqueens/benchmark.hpp"

namespace nqueens::bench {

/// 1, 2, 4 and so on, and then `cores`.
[[nodiscard]] std::vector<int> sweep_up_to(int cores);

/// Is the same on every machine, in how it cuts the count into parts too.
[[nodiscard]] Job job_for_load(const Load& load, const std::string& kernel);

/// The standard run of any work, so that a test can give it little.
[[nodiscard]] Benchmark run_workload(std::span<const Load> loads, const BenchmarkOptions& options);

}  // namespace nqueens::bench
