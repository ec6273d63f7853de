#pragma once

#include "cli/command.hpp"
#include "nqueens/notation.hpp"

namespace nqueens::app {

/// How to read a text as boards: --base, --from, --ignore and the marks.
[[nodiscard]] Options reading_options(ReadOptions& reading);

}  // namespace nqueens::app
