// A count by square as a picture: each square coloured by its solutions, above a scale.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/refuse.hpp"
#include "notation/forms.hpp"
#include "nqueens/by_square.hpp"
#include "render/svg.hpp"

namespace nqueens {
namespace {

/// From the fewest solutions to the most. Each is darker than the last, so the map reads in grey.
constexpr std::array<std::array<double, 3>, 5> heat_colours{
    {{255, 247, 208}, {252, 205, 115}, {240, 135, 65}, {188, 55, 70}, {85, 20, 85}}};
constexpr std::string_view no_solution_colour = "#dfe3e8";

std::string heat_colour(double heat) {
    const double at = heat * (heat_colours.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(at), heat_colours.size() - 2);
    std::string colour = "#";
    for (std::size_t i = 0; i < 3; ++i) {
        colour += fmt::format(
            "{:02x}", std::lround(std::lerp(heat_colours[below][i], heat_colours[below + 1][i],
                                            at - static_cast<double>(below))));
    }
    return colour;
}

/// "14,200".
std::string with_commas(Total number) {
    std::string digits = to_string(number);
    for (std::ptrdiff_t i = std::ssize(digits) - 3; i > 0; i -= 3) digits.insert(i, ",");
    return digits;
}

class HeatMap {
  public:
    HeatMap(const Board& board, const BySquareResult& result, int base)
        : board_(board), counts_(result.by_square), total_(*result.count.total), base_(base) {
        // Given queens and unused squares have signs of their own, and would flatten the scale.
        for (int i = 0; i < size() * size(); ++i) {
            const Square square{i / size(), i % size()};
            const Total through = counts_[square.row][square.column];
            if (board.has_queen(square) || board.is_blocked(square)) continue;
            has_unused_ = has_unused_ || through == 0;
            if (through > 0) fewest_ = most_ == 0 ? through : std::min(fewest_, through);
            most_ = std::max(most_, through);
        }
    }

    [[nodiscard]] std::string picture() const {
        const double pixels = std::clamp(std::floor(620.0 / std::max(size(), 1)), 20.0, 56.0);
        const double side = pixels * size();
        const double left = std::max(pixels * 0.7, 24.0);
        const std::string title = "Solutions through each square";
        const std::string subtitle = fmt::format("{0} by {0} board, {1} solution{2}", size(),
                                                 with_commas(total_), total_ == 1 ? "" : "s");
        const double inner = std::max({side, 330.0, svg::text_width(13, subtitle)});

        std::string body = svg::text(left, 30, 18, title, R"( font-weight="bold")") +
                           svg::text(left, 51, 13, subtitle);
        double y = 60 + left;
        body += svg::placed(left, y, pixels, squares() + svg::coordinates(size(), base_));
        y += side + 18;
        if (most_ > 0) {
            body += svg::placed(left, y, 1, scale(inner));
            y += 64;
        }
        const svg::Legend legend(signs(), inner);
        return svg::begin(2 * left + inner, y + legend.height + 6, 1, title) + body +
               svg::placed(left, y, 1, legend.markup) + std::string(svg::end);
    }

  private:
    [[nodiscard]] int size() const noexcept { return board_.size(); }
    [[nodiscard]] bool has_labels() const noexcept { return size() <= 24; }
    [[nodiscard]] bool labels_are_counts() const noexcept { return most_ < 10'000; }

    [[nodiscard]] double percent(Total through) const noexcept {
        return 100 * static_cast<double>(through) / static_cast<double>(total_);
    }

    static std::string patch(Square square, std::string_view colour, std::string_view hint) {
        return fmt::format(R"(<rect x="{}.02" y="{}.02" width=".96" height=".96" fill="{}">)"
                           "<title>{}</title></rect>\n",
                           square.column, square.row, colour, hint);
    }

    [[nodiscard]] std::string squares() const {
        std::string patches;
        std::string labels;
        for (int i = 0; i < size() * size(); ++i) {
            const Square square{i / size(), i % size()};
            const Total through = counts_[square.row][square.column];
            const bool is_plain = through > 0 && !board_.has_queen(square);
            const double heat =
                is_plain && most_ > fewest_
                    ? static_cast<double>(through - fewest_) / static_cast<double>(most_ - fewest_)
                    : 0.5;
            patches +=
                patch(square, is_plain ? heat_colour(heat) : no_solution_colour,
                      fmt::format("{},{}: {}", square.row + base_, square.column + base_, through));
            if (board_.has_queen(square)) patches += svg::given_queen(square);
            if (board_.is_blocked(square)) patches += svg::piece("block", square);
            if (!is_plain || !has_labels()) continue;
            labels += svg::text(
                100 * square.column + 50, 100 * square.row + 61, 31,
                labels_are_counts() ? to_string(through) : fmt::format("{:.1f}", percent(through)),
                heat > 0.67 ? R"( fill="#fff")" : "");
        }
        return patches + svg::placed(0, 0, 0.01, R"(<g text-anchor="middle">)" + labels + "</g>");
    }

    /// The colours from the fewest solutions to the most, with both ends as counts and as shares.
    [[nodiscard]] std::string scale(double width) const {
        std::string out = R"(<linearGradient id="heat">)";
        for (std::size_t i = 0; i < heat_colours.size(); ++i) {
            const double at = static_cast<double>(i) / (heat_colours.size() - 1);
            out += fmt::format(R"(<stop offset="{}" stop-color="{}"/>)", at,
                               heat_colour(most_ > fewest_ ? at : 0.5));
        }
        out += fmt::format(
            "</linearGradient>\n<rect width=\"{:g}\" height=\"16\" rx=\"3\" "
            "fill=\"url(#heat)\"/>\n",
            width);
        const auto end_of_scale = [&](double x, Total through, std::string_view attributes) {
            return svg::text(x, 33, 13, with_commas(through), attributes) +
                   svg::text(x, 50, 13, fmt::format("{:.1f}% of all", percent(through)),
                             attributes);
        };
        return out + end_of_scale(0, fewest_, "") +
               end_of_scale(width, most_, R"( text-anchor="end")");
    }

    [[nodiscard]] std::vector<svg::Sign> signs() const {
        const std::string unused = patch({}, no_solution_colour, "0");
        std::vector all = svg::signs_of(!board_.queens().empty(), false);
        if (!board_.blocks().empty()) all.push_back({unused + svg::piece("block", {}), "blocked"});
        if (has_unused_) all.push_back({unused, "in no solution"});
        if (has_labels() && !labels_are_counts()) {
            all.push_back({"", "The squares' figures are percentages."});
        }
        return all;
    }

    const Board& board_;
    const std::vector<std::vector<Total>>& counts_;
    Total total_;
    int base_;
    Total fewest_ = 0;
    Total most_ = 0;
    bool has_unused_ = false;
};

}  // namespace

std::string draw_heat_map(const Board& board, const BySquareResult& result, int base) {
    notation::require_base(base);
    const auto fits = [&](const auto& line) { return std::ssize(line) == board.size(); };
    if (!result.count.total || !fits(result.by_square) ||
        !std::ranges::all_of(result.by_square, fits)) {
        refuse("a heat map needs a finished count by square of the same board");
    }
    return HeatMap(board, result, base).picture();
}

}  // namespace nqueens
