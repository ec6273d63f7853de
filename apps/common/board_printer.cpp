#include "common/board_printer.hpp"

#include <fmt/format.h>

#include <utility>

#include "common/output.hpp"
#include "common/terminal.hpp"
#include "common/values.hpp"

namespace nqueens::app {

Option notation_option(std::optional<Notation>& notation) {
    Option option{"--format", "F", "Output format (default: drawn on a terminal, else columns)",
                  [&notation](const std::string& text) {
                      for (const Notation known : all_notations) {
                          if (to_string(known) == text) notation = known;
                      }
                  }};
    for (const Notation known : all_notations) option.choices.emplace_back(to_string(known));
    return option;
}

Option limit_option(std::uint64_t& limit, std::string help) {
    return {"--limit", "K", std::move(help),
            [&limit](const std::string& text) { limit = parse_number(text, 1, UINT64_MAX); }};
}

std::string describe_square(Square square, int base) {
    return fmt::format("{},{}", square.row + base, square.column + base);
}

std::string square_json(Square square, int base) {
    return fmt::format("[{}]", describe_square(square, base));
}

std::string describe_line(Line line, Square through, int base) {
    if (line == Line::row) return fmt::format("row {}", through.row + base);
    if (line == Line::column) return fmt::format("column {}", through.column + base);
    return fmt::format("a {}", to_string(line));
}

BoardPrinter::BoardPrinter(std::optional<Notation> notation, int size, int base)
    : writer_(print, notation.value_or(Notation::columns), base) {
    if (notation) require_writable(*notation, size);
    if (!notation && fits_terminal(size, base)) drawing_ = drawing_for_output(base);
}

void BoardPrinter::print_solution(std::span<const int> columns) {
    if (!drawing_) return writer_.write(columns);
    if (std::exchange(any_drawn_, true)) print("\n");
    print(draw(Board::from_columns(columns), *drawing_));
}

void BoardPrinter::flush() {
    writer_.flush();
    flush_output();
}

void BoardPrinter::finish() {
    writer_.finish();
    flush_output();
}

}  // namespace nqueens::app
