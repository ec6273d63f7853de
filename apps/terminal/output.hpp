#pragma once

// Standard output, and what it leads to.

#include <optional>
#include <string_view>

#include "nqueens/notation.hpp"

namespace nqueens::app {

/// Buffered. A failed write throws Error.
void print(std::string_view text);
void flush_output();

[[nodiscard]] bool output_is_terminal();
[[nodiscard]] bool output_is_pipe();

/// How to draw a board of this size, or nothing unless the output is a terminal that is wide
/// enough. It is in colour if the terminal speaks UTF-8, unless NO_COLOR is set or TERM is dumb.
[[nodiscard]] std::optional<DrawOptions> drawing_for_output(int size, int base);

/// The width of the terminal at `descriptor`, or 0 if it is none.
[[nodiscard]] int terminal_width(int descriptor);
/// Whether TERM says that the terminal knows no escape codes.
[[nodiscard]] bool terminal_is_dumb();

}  // namespace nqueens::app
