#pragma once

// Standard output, and what it leads to.

#include <string>

namespace nqueens::app {

/// Buffered. A failed write throws Error.
void print(std::string_view text);
void flush_output();

[[nodiscard]] bool output_is_terminal();
[[nodiscard]] bool output_is_pipe();

/// The width of the terminal at `descriptor`, or 0 if it is none.
[[nodiscard]] int terminal_width(int descriptor);
/// Empty if the variable is not set.
[[nodiscard]] std::string environment(const char* name);

}  // namespace nqueens::app
