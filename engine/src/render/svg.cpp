#include "render/svg.hpp"

#include <fmt/format.h>

namespace nqueens::svg {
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

}  // namespace

std::string begin(double width, double height, double pixels_a_unit, std::string_view title) {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
        R"(width="{:g}" height="{:g}" viewBox="0 0 {:g} {:g}" font-family="sans-serif" )"
        "fill=\"#1c1c1c\">\n<title>{}</title>\n{}"
        "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
        width * pixels_a_unit, height * pixels_a_unit, width, height, title, definitions);
}

std::string placed(double x, double y, double scale, std::string_view content) {
    return fmt::format("<g transform=\"translate({:g} {:g}){}\">\n{}</g>\n", x, y,
                       scale == 1 ? "" : fmt::format(" scale({:g})", scale), content);
}

std::string text(double x, double y, int size, std::string_view words,
                 std::string_view attributes) {
    return fmt::format("<text x=\"{:g}\" y=\"{:g}\" font-size=\"{}\"{}>{}</text>\n", x, y, size,
                       attributes, words);
}

double text_width(int size, std::string_view words) noexcept {
    return 0.58 * size * static_cast<double>(words.size());
}

std::string chequers(int size) {
    return fmt::format(R"svg(<rect width="{0}" height="{0}" fill="url(#squares)" )svg"
                       "stroke=\"#5c4433\" stroke-width=\".04\"/>\n",
                       size);
}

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

std::string piece(std::string_view id, Square square, std::string_view attributes) {
    return fmt::format("<use xlink:href=\"#{}\" x=\"{}\" y=\"{}\"{}/>\n", id, square.column,
                       square.row, attributes);
}

std::string given_queen(Square square) {
    return fmt::format(R"(<rect class="given" x="{}.05" y="{}.05" width=".9" height=".9" rx=".18" )"
                       "fill=\"#1d4f9c\"/>{}",
                       square.column, square.row, piece("queen", square, R"( fill="#fff")"));
}

std::string runs_of(std::span<const Square> squares) {
    std::string path = "M0 .5";
    Square pen;
    for (std::size_t i = 0; i < squares.size();) {
        const Square first = squares[i];
        Square past = first;
        for (; i < squares.size() && squares[i] == past; ++i) ++past.column;
        path += fmt::format("m{} {}h{}", first.column - pen.column, first.row - pen.row,
                            past.column - first.column);
        pen = past;
    }
    return path;
}

std::vector<Sign> signs_of(bool has_given, bool has_blocks) {
    std::vector<Sign> signs;
    if (has_given) signs.push_back({given_queen({}), "given queen"});
    if (has_blocks) signs.push_back({chequers(1) + piece("block", {}), "blocked"});
    return signs;
}

Legend::Legend(std::span<const Sign> signs, double width) {
    constexpr int font = 13;
    constexpr double icon = 22;
    constexpr double line = 28;
    double x = 0;
    for (const auto& [picture, meaning] : signs) {
        const double indent = picture.empty() ? 0 : icon + 6;
        const double length = indent + text_width(font, meaning);
        if (height == 0 || x + length > width) {
            x = 0;
            height += line;
        }
        if (!picture.empty()) markup += placed(x, height - line, icon, picture);
        markup += text(x + indent, height - line + 16, font, meaning);
        x += length + 14;
    }
}

}  // namespace nqueens::svg
