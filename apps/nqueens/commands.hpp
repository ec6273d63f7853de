#pragma once

// The commands, one to a file, and the parts that nearly all of them are built from.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>

#include "cli/board_options.hpp"
#include "cli/interruption.hpp"
#include "cli/options.hpp"
#include "terminal/drawing.hpp"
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

}  // namespace nqueens::app
