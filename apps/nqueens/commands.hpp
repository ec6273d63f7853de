#pragma once

// The commands, one to a file, and the parts that nearly all of them are built from.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>

#include "cli/board_options.hpp"
#include "cli/interruption.hpp"
#include "cli/options.hpp"
#include "terminal/log.hpp"
#include "terminal/output.hpp"
#include "terminal/progress_bar.hpp"
#include "terminal/record.hpp"
#include "terminal/words.hpp"

namespace nqueens::app {

using Counter = std::function<CountResult(const Board&, const CountOptions&)>;

/// Counts in this process, unless it is given another `counter`, as by nqueens-mpi.
[[nodiscard]] Command count_command(Counter counter = {});
[[nodiscard]] Command list_command();
[[nodiscard]] Command solve_command();
[[nodiscard]] Command sample_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command trace_command();
[[nodiscard]] Command merge_command();
[[nodiscard]] Command bench_command();
[[nodiscard]] Command selftest_command();
[[nodiscard]] Command info_command();

[[nodiscard]] Program nqueens_program();

// How count and merge print a result (count_printer.cpp).

/// What JSON and CSV say of every count.
[[nodiscard]] Record count_record(const Board& board, const CountResult& result,
                                  const Record& more);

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
