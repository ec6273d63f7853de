#pragma once

// count --by-square.

#include <string>

#include "cli/command.hpp"
#include "nqueens/count.hpp"

namespace nqueens::app {

/// Counts the solutions through each square, and prints them as "plain", "json", "csv" or "svg".
[[nodiscard]] ExitCode run_by_square(const Board& board, CountOptions counting,
                                     const std::string& format, int base);

}  // namespace nqueens::app
