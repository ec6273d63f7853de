#pragma once

#include <string_view>

namespace nqueens::app {

/// Writes to standard output, buffered. A failed write throws Error.
void print(std::string_view text);
void flush_output();

[[nodiscard]] bool output_is_terminal();

}  // namespace nqueens::app
