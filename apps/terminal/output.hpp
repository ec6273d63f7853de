#pragma once

// Standard output: what it leads to, and so how boards are shown there.

#include <optional>
#include <string>

#include "nqueens/notation.hpp"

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

/// "always" draws boards in colour wherever the output leads, and "never" in ASCII on a terminal.
/// "auto" has colour on a terminal that speaks UTF-8, unless NO_COLOR is set or TERM is dumb.
inline std::string colouring = "auto";

/// How to draw a board of this size. Nothing if it is too wide, or if the output is not for people:
/// it is no terminal, and colour is not forced.
[[nodiscard]] std::optional<DrawOptions> drawing_for_output(int size, int base);

/// Prints solutions of this size. With no notation, they are drawn if the output takes that, and
/// are otherwise columns. Throws Error at once if the notation cannot hold the size.
[[nodiscard]] BoardWriter solution_printer(std::optional<Notation> notation, int size, int base);

}  // namespace nqueens::app
