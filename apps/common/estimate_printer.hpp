#pragma once

#include <string>
#include <vector>

#include "nqueens/count.hpp"

namespace nqueens::app {

/// Estimates each board's count and prints that as plain, json or csv. False if it was stopped.
[[nodiscard]] bool print_estimates(const std::vector<Board>& boards, const CountOptions& options,
                                   const std::string& format);

}  // namespace nqueens::app
