#pragma once

// Squares, lines and numbers as captions and messages say them.

#include <fmt/format.h>

#include <string>

#include "nqueens/board.hpp"

namespace nqueens {

/// "1 step" or "2 steps".
[[nodiscard]] inline std::string how_many(std::uint64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

/// "R,C", numbered from `base`.
[[nodiscard]] inline std::string name_of(Square square, int base) {
    return fmt::format("{},{}", square.row + base, square.column + base);
}

/// "row 2", "column 0", "a rising diagonal" or "a falling diagonal".
[[nodiscard]] inline std::string name_of(Line line, Square through, int base) {
    if (line == Line::row) return fmt::format("row {}", through.row + base);
    if (line == Line::column) return fmt::format("column {}", through.column + base);
    return fmt::format("a {}", to_string(line));
}

}  // namespace nqueens
