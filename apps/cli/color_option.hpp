#pragma once

#include <string>

#include "cli/command.hpp"
#include "terminal/drawing.hpp"

namespace nqueens::app {

/// --color, for every command that draws boards.
[[nodiscard]] inline Option color_option() {
    const auto take = [](const std::string& text) {
        set_colouring(text == "always"  ? Colouring::always
                      : text == "never" ? Colouring::never
                                        : Colouring::automatic);
    };
    return {"--color", "WHEN", "Draw boards in colour; 'always' draws them in a pipe too",
            take,      "",     {"auto", "always", "never"}};
}

}  // namespace nqueens::app
