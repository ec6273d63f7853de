#pragma once

// What the pictures share. A board is drawn in units of a square, from its top left corner, so that
// it can be made before the page's layout is known. Pieces are paths, not glyphs, and need no chess
// font. Nothing but numbers and our own words goes into the markup.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/board.hpp"

namespace nqueens::svg {

inline constexpr std::string_view red = "#d11";

/// Opens a white picture of this size in its own units, in which `piece` can be used.
[[nodiscard]] std::string begin(double width, double height, double pixels_a_unit,
                                std::string_view title);
inline constexpr std::string_view end = "</svg>\n";

/// `content`, enlarged by `scale` and with its origin at x, y.
[[nodiscard]] std::string placed(double x, double y, double scale, std::string_view content);
/// A line of text, for a picture whose unit is a pixel.
[[nodiscard]] std::string text(double x, double y, int size, std::string_view words,
                               std::string_view attributes = "");
/// A little more than such a line's width.
[[nodiscard]] double text_width(int size, std::string_view words) noexcept;

[[nodiscard]] std::string chequers(int size);
/// The numbers of the columns and rows, in the square's width above and left of the board.
[[nodiscard]] std::string coordinates(int size, int base);
/// `id` is "queen" or "block".
[[nodiscard]] std::string piece(std::string_view id, Square square,
                                std::string_view attributes = "");
/// A white queen on a badge, which differs from a plain queen without colour too.
[[nodiscard]] std::string given_queen(Square square);

/// A path whose stroke of width 1 covers the ascending `squares`, in a few bytes for each run of
/// neighbours.
[[nodiscard]] std::string runs_of(std::span<const Square> squares);

/// A line of a legend: a picture in the unit square, which may be empty, and its meaning.
struct Sign {
    std::string picture;
    std::string meaning;
};

/// The signs of whichever of given queens and blocks a board has.
[[nodiscard]] std::vector<Sign> signs_of(bool has_given, bool has_blocks);

/// Signs side by side, in pixels, on as many lines as `width` needs.
struct Legend {
    Legend(std::span<const Sign> signs, double width);

    std::string markup;
    double height = 0;
};

}  // namespace nqueens::svg
