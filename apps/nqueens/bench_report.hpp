#pragma once

#include <optional>
#include <set>
#include <string>

#include "nqueens/benchmark.hpp"

namespace nqueens::app {

/// Prints benchmarks as they come, and warns of what a reader should know before trusting them.
struct BenchReport {
    std::string format;  ///< plain, json, csv or markdown.
    std::optional<Baseline> baseline;
    std::string date;  ///< Of the first timing, so that a range of sizes is one run.
    std::set<std::string> warned;

    void add(const Benchmark& result);
};

}  // namespace nqueens::app
