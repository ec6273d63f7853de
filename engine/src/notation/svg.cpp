// Boards as one picture. Each is a tile drawn in units of a square, so that it can be made before
// the sheet's layout is known. Pieces are paths, not glyphs, and need no chess font. Nothing but
// numbers goes into the markup.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "notation/faults.hpp"
#include "notation/forms.hpp"

namespace nqueens::notation {
namespace {

constexpr std::string_view definitions = R"(<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse">
<rect width="2" height="2" fill="#f0d9b5"/><path d="M1 0h1v1H0v1h1z" fill="#b58863"/>
</pattern>
<g id="queen">
<path d="M.27 .7L.15 .31L.34 .53L.37 .23L.5 .5L.63 .23L.66 .53L.85 .31L.73 .7z"/>
<circle cx=".15" cy=".29" r=".055"/><circle cx=".37" cy=".2" r=".055"/>
<circle cx=".63" cy=".2" r=".055"/><circle cx=".85" cy=".29" r=".055"/>
<rect x=".23" y=".735" width=".54" height=".11" rx=".04"/>
</g>
<path id="block" d="M.3 .3l.4 .4m0 -.4l-.4 .4" stroke="#5c4433" stroke-width=".07" stroke-linecap="round"/>
</defs>
)";

// Above this, coordinates would be too small to read.
constexpr int max_labelled_size = 64;

std::string coordinates(int size, int base) {
    std::string out =
        "<g font-size=\"38\" text-anchor=\"middle\" fill=\"#666\" "
        "transform=\"scale(.01)\">\n";  // renderers distort tiny font sizes
    for (int i = 0; i < size; ++i) {
        out += fmt::format(R"(<text x="{}" y="-18">{}</text><text x="-33" y="{}">{}</text>)",
                           100 * i + 50, i + base, 100 * i + 64, i + base);
        out += '\n';
    }
    return out + "</g>\n";
}

std::string piece(std::string_view id, Square square, std::string_view attributes = "") {
    return fmt::format("<use xlink:href=\"#{}\" x=\"{}\" y=\"{}\"{}/>\n", id, square.column,
                       square.row, attributes);
}

/// A nearly square sheet, a little wider than high: 12 boards stand 4 by 3.
std::size_t tiles_across(std::size_t count) {
    return std::max<std::size_t>(1, std::ceil(std::sqrt(count)));
}

}  // namespace

std::string svg_tile(const Board& board, int base) {
    const int n = board.size();
    const Faults faults(board);
    std::string out = fmt::format(R"svg(<rect width="{0}" height="{0}" fill="url(#squares)" )svg"
                                  R"(stroke="#5c4433" stroke-width=".04"/>)"
                                  "\n",
                                  n);
    if (n <= max_labelled_size) out += coordinates(n, base);
    for (const Square square : board.blocks()) out += piece("block", square);
    for (const auto& [first, last] : faults.stretches()) {
        out += fmt::format(R"(<path d="M{}.5 {}.5L{}.5 {}.5" stroke="#d11" stroke-width=".08"/>)"
                           "\n",
                           first.column, first.row, last.column, last.row);
    }
    for (const Square queen : board.queens()) {
        out += piece("queen", queen, faults.is_at_fault(queen) ? R"( fill="#d11")" : "");
    }
    return out;
}

void write_svg(std::span<const std::string> tiles, int largest_size,
               const BoardWriter::Sink& sink) {
    const std::size_t across = tiles_across(tiles.size());
    const std::size_t down = (tiles.size() + across - 1) / across;
    // A tile has a margin of one square above and to its left, for the coordinates.
    const std::size_t pitch = largest_size + 1;
    const double width = static_cast<double>(across * pitch) + 0.5;
    const double height = static_cast<double>(down * pitch) + 0.5;
    const double pixels_a_square =
        std::clamp(std::floor(960 / width), largest_size > 64 ? 2.0 : 12.0, 48.0);
    sink(fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
        R"(width="{}" height="{}" viewBox="0 0 {} {}" font-family="sans-serif" fill="#1c1c1c">)"
        "\n<title>{} N-Queens board{}</title>\n{}"
        R"(<rect width="100%" height="100%" fill="#fff"/>)"
        "\n",
        width * pixels_a_square, height * pixels_a_square, width, height, tiles.size(),
        tiles.size() == 1 ? "" : "s", definitions));
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        sink(fmt::format("<g transform=\"translate({} {})\">\n{}</g>\n", i % across * pitch + 1,
                         i / across * pitch + 1, tiles[i]));
    }
    sink("</svg>\n");
}

}  // namespace nqueens::notation
