#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "nqueens/benchmark.hpp"

namespace nqueens::app {

/// Prints benchmarks as they come, as plain, json, csv or markdown, and warns of what a reader
/// should know before trusting them.
class BenchReport {
  public:
    BenchReport(std::string format, std::optional<Baseline> baseline)
        : format_(std::move(format)), baseline_(std::move(baseline)) {}

    void print_benchmark(const Benchmark& result);

  private:
    struct Row;

    void print_as_record(const Row& row, const MachineFacts& machine) const;
    void print_in_table(const Row& row, const MachineFacts& machine);
    void warn_of(const Row& row, const MachineFacts& machine);
    /// Whether this is the first time that it is asked about `message`.
    bool is_new(const std::string& message) { return said_.insert(message).second; }

    std::string format_;
    std::optional<Baseline> baseline_;
    std::string date_;  ///< Of the first benchmark, so that a range of sizes is one run.
    bool has_header_ = false;
    std::set<std::string> said_;
};

}  // namespace nqueens::app
