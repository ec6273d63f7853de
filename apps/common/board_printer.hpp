#pragma once

#include <optional>
#include <span>

#include "common/command.hpp"
#include "nqueens/notation.hpp"

namespace nqueens::app {

/// --format, for the commands that print solutions.
[[nodiscard]] Option notation_option(std::optional<Notation>& notation);

/// --limit.
[[nodiscard]] Option limit_option(std::uint64_t& limit, std::string help);

/// "R,C", as --queen takes it.
[[nodiscard]] std::string describe_square(Square square, int base);
/// "[R,C]".
[[nodiscard]] std::string square_json(Square square, int base);
/// "row 2", "column 0", "a rising diagonal" or "a falling diagonal".
[[nodiscard]] std::string describe_line(Line line, Square through, int base);

/// Prints solutions of one size. With no notation, they are drawn on a terminal that is wide
/// enough, and are otherwise columns.
class BoardPrinter {
  public:
    /// Throws Error at once if the notation cannot hold that size.
    BoardPrinter(std::optional<Notation> notation, int size, int base);

    void print_solution(std::span<const int> columns);
    void flush();
    void finish();

  private:
    BoardWriter writer_;
    std::optional<DrawOptions> drawing_;
    bool any_drawn_ = false;
};

}  // namespace nqueens::app
