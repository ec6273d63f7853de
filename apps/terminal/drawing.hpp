#pragma once

// Whether boards are drawn on standard output, and how.

#include <optional>

#include "nqueens/notation.hpp"

namespace nqueens::app {

enum class Colouring {
    automatic,  ///< On a terminal that speaks UTF-8, unless NO_COLOR is set or TERM is dumb.
    always,     ///< Boards are drawn in colour wherever the output leads.
    never,      ///< Boards are drawn in ASCII, on a terminal.
};

void set_colouring(Colouring colouring);

/// Whether the output is for people: it is a terminal, or colour is forced.
[[nodiscard]] bool output_takes_drawings();

/// How to draw a board of this size. Nothing if it is too wide, or the output takes no drawings.
[[nodiscard]] std::optional<DrawOptions> drawing_for_output(int size, int base);

}  // namespace nqueens::app
