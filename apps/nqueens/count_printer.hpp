#pragma once

// How count and merge print a result.

#include <string>

#include "nqueens/batch.hpp"
#include "terminal/record.hpp"

namespace nqueens::app {

/// Prints a result, and in JSON and CSV `more` after it. One with no total prints only in JSON.
void print_count(const Board& board, const CountResult& result, const Record& more,
                 const std::string& format);

/// Prints one of a batch of boards, whatever its status.
void print_batch_count(const BoardEntry& entry, const std::string& status,
                       const CountResult& result, const CountOptions& options,
                       const std::string& format);

void print_estimate(int n, const Estimate& expected, const CountOptions& options,
                    const std::string& format);

/// "half" or "quarter" in JSON, if only such solutions were counted.
[[nodiscard]] Field symmetric_field(const CountOptions& options);

/// How a finished count was done, for the log.
[[nodiscard]] std::string describe_count(const CountResult& result);
/// What is left of a count that was stopped, and how to go on.
[[nodiscard]] std::string describe_unfinished_count(int n, const CountResult& result,
                                                    const CountOptions& options);

}  // namespace nqueens::app
