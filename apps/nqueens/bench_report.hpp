#pragma once

#include <optional>
#include <set>
#include <string>

#include "cli/command.hpp"
#include "nqueens/benchmark.hpp"

namespace nqueens::app {

/// Prints benchmarks as they come, and warns of what a reader should know before trusting them.
struct BenchReport {
    std::string format;  ///< plain, json, csv or markdown.
    std::optional<Baseline> baseline;
    std::optional<double> least_ratio;
    ExitCode code = ExitCode::done;
    std::set<std::string> headed;  ///< The runs that have had their heading.
    std::set<std::string> warned;

    void add(const Benchmark& result);
};

}  // namespace nqueens::app
