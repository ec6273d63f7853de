#pragma once

// How count and merge print a result.

#include <string>

#include "nqueens/count.hpp"
#include "terminal/record.hpp"

namespace nqueens::app {

/// Prints a result, and in JSON and CSV `more` after it. One with no total prints only in JSON.
void print_count(const Board& board, const CountResult& result, const Record& more,
                 const std::string& format);

void print_estimate(int n, const Estimate& expected, const std::string& format);

}  // namespace nqueens::app
