#pragma once

// How count and merge print a result.

#include <string>

#include "nqueens/count.hpp"
#include "terminal/record.hpp"

namespace nqueens::app {

/// What JSON and CSV say of every count.
[[nodiscard]] Record count_record(const Board& board, const CountResult& result);

/// The number that was asked for: the total, or else the unique solutions.
[[nodiscard]] std::string answer_of(const CountResult& result);

/// Prints a result, and in JSON and CSV `more` after it. One with no total prints only in JSON.
void print_count(const Board& board, const CountResult& result, const Record& more,
                 const std::string& format);

void print_estimate(int n, const Estimate& expected, const Record& more, const std::string& format);

/// How a finished count was done, for the log.
[[nodiscard]] std::string describe_count(const CountResult& result);
/// What is left of a count that was stopped, and how to go on.
[[nodiscard]] std::string describe_unfinished_count(int n, const CountResult& result,
                                                    const CountOptions& options);

}  // namespace nqueens::app
