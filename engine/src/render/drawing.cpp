// A board for the terminal.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "notation/forms.hpp"
#include "render/faults.hpp"

namespace nqueens {
namespace {

// The foreground is set too, so that the board looks the same in light and dark terminals.
constexpr std::string_view light_square = "\x1b[38;5;16;48;5;223m";
constexpr std::string_view dark_square = "\x1b[38;5;16;48;5;137m";
constexpr std::string_view fault_square = "\x1b[38;5;231;48;5;160m";
constexpr std::string_view given_square = "\x1b[38;5;231;48;5;25m";
constexpr std::string_view reset = "\x1b[0m";

int label_width(int size, int base) noexcept {
    return static_cast<int>(std::to_string(std::max(size - 1 + base, 0)).size());
}

/// Three characters are about as wide as a line is high, and leave room for the brackets.
int cell_width(int size, int base) noexcept { return std::max(3, label_width(size, base) + 1); }

/// How a square looks. Given queens and conflicts have brackets too, so colour is never needed.
struct Look {
    std::string_view shade;
    std::string_view in_colour;
    std::string_view in_ascii;
};

Look look_of(const Board& board, Square square, const Faults& faults,
             std::span<const Square> given) {
    const std::string_view shade =
        (square.row + square.column) % 2 == 0 ? light_square : dark_square;
    if (!board.has_queen(square)) {
        return board.is_blocked(square) ? Look{shade, " × ", " x "} : Look{shade, "   ", " . "};
    }
    if (faults.is_at_fault(square)) return {fault_square, "[♛]", "[Q]"};
    if (std::ranges::find(given, square) != given.end()) return {given_square, "(♛)", "(Q)"};
    return {shade, " ♛ ", " Q "};
}

}  // namespace

int drawing_width(int size, int base) noexcept {
    return label_width(size, base) + 1 + size * cell_width(size, base);
}

std::string draw(const Board& board, const DrawOptions& options) {
    notation::require_base(options.base);
    const int n = board.size();
    const int label = label_width(n, options.base);
    const int cell = cell_width(n, options.base);
    const Faults faults(board);

    std::string out(n > 0 ? label : 0, ' ');
    for (int column = 0; column < n; ++column) {
        out += fmt::format("{:>{}}", column + options.base, cell);
    }
    out += '\n';
    for (int row = 0; row < n; ++row) {
        out += fmt::format("{:>{}} ", row + options.base, label);
        for (int column = 0; column < n; ++column) {
            const Look look = look_of(board, {row, column}, faults, options.given);
            if (options.colour) out += look.shade;
            out.append(cell - 3, ' ');
            out += options.colour ? look.in_colour : look.in_ascii;
        }
        if (options.colour) out += reset;
        if (out.back() == ' ') out.pop_back();
        out += '\n';
    }
    return out;
}

BoardWriter::BoardWriter(Sink sink, const DrawOptions& drawing)
    : BoardWriter(std::move(sink), Notation::grid, drawing.base) {
    drawing_ = drawing;
}

void BoardWriter::add_drawing(Board board) {
    const Board puzzle = puzzle_.value_or(Board());
    for (const Square square : puzzle.blocks()) board.block(square);
    sink_((std::exchange(has_grid_, true) ? "\n" : "") +
          draw(board, {drawing_->colour, base_, puzzle_ ? puzzle.queens() : drawing_->given}));
}

}  // namespace nqueens
