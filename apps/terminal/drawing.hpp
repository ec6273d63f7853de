#pragma once

// Whether boards are drawn on standard output, and how.

#include <optional>
#include <string>

#include "nqueens/notation.hpp"

namespace nqueens::app {

/// "always" draws boards in colour wherever the output leads, and "never" in ASCII on a terminal.
/// "auto" has colour on a terminal that speaks UTF-8, unless NO_COLOR is set or TERM is dumb.
void set_colouring(const std::string& when);

/// How to draw a board of this size. Nothing if it is too wide, or if the output is not for people:
/// it is no terminal, and colour is not forced.
[[nodiscard]] std::optional<DrawOptions> drawing_for_output(int size, int base);

/// Prints solutions of this size. With no notation, they are drawn if the output takes that, and
/// are otherwise columns. Throws Error at once if the notation cannot hold the size.
[[nodiscard]] BoardWriter solution_printer(std::optional<Notation> notation, int size, int base);

}  // namespace nqueens::app
