#pragma once

// What standard output leads to.

#include <thread>

#include "nqueens/notation.hpp"

namespace nqueens::app {

/// Colour on a terminal that speaks UTF-8, unless NO_COLOR is set or TERM is dumb.
[[nodiscard]] DrawOptions drawing_for_output(int base);

/// Whether standard output is a terminal wide enough to draw a board of this size.
[[nodiscard]] bool fits_terminal(int size, int base);

[[nodiscard]] bool output_is_pipe();

/// While the thread lives, a pipe's reader going away ends the process at once. A write would
/// notice too, but a search may have nothing to write for hours.
[[nodiscard]] std::jthread watch_for_closed_pipe();

}  // namespace nqueens::app
