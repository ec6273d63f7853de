// A board for the terminal.

#include <fmt/format.h>

#include <algorithm>

#include "notation/faults.hpp"
#include "notation/forms.hpp"

namespace nqueens {
namespace {

// The foreground is set too, so that the board looks the same in light and dark terminals.
constexpr std::string_view light_square = "\x1b[38;5;16;48;5;223m";
constexpr std::string_view dark_square = "\x1b[38;5;16;48;5;137m";
constexpr std::string_view fault_square = "\x1b[38;5;231;48;5;160m";
constexpr std::string_view reset = "\x1b[0m";

int label_width(int size, int base) noexcept {
    int digits = 1;
    for (int rest = size - 1 + base; rest >= 10; rest /= 10) ++digits;
    return digits;
}

/// Three characters are about as wide as a line is high, and leave room for the brackets.
int cell_width(int size, int base) noexcept { return std::max(3, label_width(size, base) + 1); }

std::string_view cell_text(const Board& board, Square square, bool at_fault, bool colour) {
    if (at_fault) return colour ? "[♛]" : "[Q]";
    if (board.has_queen(square)) return colour ? " ♛ " : " Q ";
    if (board.is_blocked(square)) return colour ? " × " : " x ";
    return colour ? "   " : " . ";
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
    const notation::Faults faults(board);

    std::string out(n > 0 ? label : 0, ' ');
    for (int column = 0; column < n; ++column) {
        out += fmt::format("{:>{}}", column + options.base, cell);
    }
    out += '\n';
    for (int row = 0; row < n; ++row) {
        out += fmt::format("{:>{}} ", row + options.base, label);
        for (int column = 0; column < n; ++column) {
            const Square square{row, column};
            const bool at_fault = board.has_queen(square) && faults.is_at_fault(square);
            const std::string_view shade = (row + column) % 2 == 0 ? light_square : dark_square;
            if (options.colour) out += at_fault ? fault_square : shade;
            out.append(cell - 3, ' ');
            out += cell_text(board, square, at_fault, options.colour);
        }
        if (options.colour) out += reset;
        if (out.back() == ' ') out.pop_back();
        out += '\n';
    }
    return out;
}

}  // namespace nqueens
