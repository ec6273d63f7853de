// The textbook search as a sheet for a lesson: a small board for each step, with a caption.

#include "nqueens/trace_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <vector>

#include "base/refuse.hpp"
#include "notation/forms.hpp"
#include "nqueens/solutions.hpp"
#include "render/svg.hpp"
#include "render/words.hpp"

namespace nqueens {
namespace {

constexpr std::string_view placed_colour = "#0a7d32";
constexpr std::string_view back_colour = "#555";

/// A tint, and a dot for those who print in grey.
constexpr std::string_view attacked_pattern =
    R"(<pattern id="attacked" width="1" height="1" patternUnits="userSpaceOnUse">)"
    R"(<rect width="1" height="1" fill="#f0483c" opacity=".26"/>)"
    R"(<circle cx=".5" cy=".5" r=".08" fill="#c0392b"/></pattern>)";

/// Paler than other pictures' boards, on which a tinted light square would pass for a dark one.
std::string pale_chequers(int size) {
    return svg::chequers(size) +
           fmt::format("<rect width=\"{0}\" height=\"{0}\" fill=\"#fff\" opacity=\".72\"/>\n",
                       size);
}

std::string attacked_shade(std::span<const Square> squares) {
    return fmt::format("<path class=\"attacked\" d=\"{}\" stroke=\"url(#attacked)\"/>\n",
                       svg::runs_of(squares));
}

/// Sets off the square that a step is about.
std::string spotlight(Square square, std::string_view colour) {
    return fmt::format(R"(<rect x="{}.05" y="{}.05" width=".9" height=".9" fill="#fff" )"
                       "stroke=\"{}\" stroke-width=\".1\"/>\n",
                       square.column, square.row, colour);
}

std::string attacker_ring(Square square) {
    return fmt::format(R"(<circle class="attacker" cx="{}.5" cy="{}.5" r=".56" fill="none" )"
                       "stroke=\"{}\" stroke-width=\".11\"/>\n",
                       square.column, square.row, svg::red);
}

std::string refused_queen(Square square) {
    return spotlight(square, svg::red) +
           svg::piece("queen", square, fmt::format(R"( fill="{}")", svg::red));
}

std::string lifted_queen(Square square) {
    return spotlight(square, back_colour) + svg::piece("queen", square, R"( fill="#bbb")");
}

/// The empty squares that a queen attacks.
std::vector<Square> squares_under_attack(const Board& position) {
    const std::vector<Square> queens = position.queens();
    std::vector<Square> attacked;
    for (int i = 0; i < position.size() * position.size(); ++i) {
        const Square square{i / position.size(), i % position.size()};
        const auto attacks = [&](Square queen) { return line_between(queen, square).has_value(); };
        if (!position.has_queen(square) && std::ranges::any_of(queens, attacks)) {
            attacked.push_back(square);
        }
    }
    return attacked;
}

class StepSheet {
  public:
    StepSheet(const Board& board, int base)
        : board_(board),
          base_(base),
          pixels_(std::clamp(std::floor(184.0 / std::max(board.size(), 1)), 23.0, 44.0)) {}

    [[nodiscard]] int steps() const noexcept { return static_cast<int>(tiles_.size()); }
    [[nodiscard]] std::uint64_t solutions() const noexcept { return solutions_; }

    void add(const Step& step, const Board& position) {
        solutions_ += step.kind == StepKind::solution ? 1 : 0;
        const auto [what, why, how] = caption(step);
        const double y = pixels_ * board_.size() + 19;
        tiles_.push_back(svg::placed(0, 0, pixels_, scene(step, position)) +
                         svg::text(0, y, 14, fmt::format("{}. {}", steps() + 1, what),
                                   R"( font-weight="bold")") +
                         svg::text(0, y + 17, 13, why) + svg::text(0, y + 33, 13, how));
    }

    /// `ending` says why there are no more steps. It stands above the first, and below the last.
    [[nodiscard]] std::string picture(std::string_view ending) const {
        const double side = pixels_ * board_.size();
        const double margin = std::max(pixels_ * 0.7, 24.0);
        const double pitch_x = std::max(side, 176.0) + margin + 8;
        const double pitch_y = side + margin + 62;
        // As many as fit a page, or more if the sheet would be too long for a viewer.
        const int across = static_cast<int>(
            std::max({std::floor(1150 / pitch_x), std::ceil(steps() * pitch_y / 28'000), 1.0}));
        const double inner = std::max(
            {std::min(across, steps()) * pitch_x - margin, 520.0, svg::text_width(14, ending)});

        const std::string title =
            fmt::format("The textbook search on the {0} by {0} board", board_.size());
        const svg::Legend legend(signs(), inner);
        std::string body = svg::text(margin, 32, 18, title, R"( font-weight="bold")") +
                           svg::text(margin, 54, 14, ending) +
                           svg::placed(margin, 68, 1, legend.markup);
        const double top = 72 + legend.height + margin;
        for (int i = 0; i < steps(); ++i) {
            const auto [row, column] = std::div(i, across);
            body += svg::placed(margin + column * pitch_x, top + row * pitch_y, 1, tiles_[i]);
        }
        const int down = (steps() + across - 1) / across;
        const double bottom = top + down * pitch_y - margin + 18;
        body += svg::text(margin, bottom, 14, ending);
        return svg::begin(inner + 2 * margin, bottom + 20, 1, title) + shared_parts() + body +
               std::string(svg::end);
    }

  private:
    [[nodiscard]] std::array<std::string, 3> caption(const Step& step) const {
        const std::string square = name_of(step.square, base_);
        switch (step.kind) {
            case StepKind::place: return {"Place " + square, "no queen attacks it", ""};
            case StepKind::keep: return {"Keep " + square, "this queen was given", ""};
            case StepKind::attacked:
                return {"Refuse " + square, "attacked by " + name_of(*step.attacker, base_),
                        fmt::format("along a {}",
                                    to_string(*line_between(step.square, *step.attacker)))};
            case StepKind::blocked: return {"Refuse " + square, "the square is blocked", ""};
            case StepKind::back:
                return {"Back from " + square, "nothing is left to try", "below it"};
            case StepKind::solution: break;
        }
        return {fmt::format("Solution {}", solutions_), "every row has its queen", ""};
    }

    /// What every step has: the squares, and over them the given queens and the blocks.
    [[nodiscard]] std::string shared_parts() const {
        std::string puzzle;
        for (const Square queen : board_.queens()) puzzle += svg::given_queen(queen);
        for (const Square block : board_.blocks()) puzzle += svg::piece("block", block);
        return fmt::format("<defs>{}<g id=\"ground\">\n{}{}</g><g id=\"puzzle\">\n{}</g></defs>\n",
                           attacked_pattern, pale_chequers(board_.size()),
                           svg::coordinates(board_.size(), base_), puzzle);
    }

    [[nodiscard]] std::string scene(const Step& step, const Board& position) const {
        std::string out = R"(<use xlink:href="#ground"/>)";
        if (step.kind != StepKind::solution) out += attacked_shade(squares_under_attack(position));
        if (step.attacker) {
            out +=
                fmt::format("<path d=\"M{}.5 {}.5L{}.5 {}.5\" stroke=\"{}\" stroke-width=\".11\"/>",
                            step.attacker->column, step.attacker->row, step.square.column,
                            step.square.row, svg::red);
        }
        if (step.kind == StepKind::place) out += spotlight(step.square, placed_colour);
        if (step.kind == StepKind::blocked) out += spotlight(step.square, svg::red);
        out += R"(<use xlink:href="#puzzle"/>)";
        for (const Square queen : position.queens()) {
            if (!board_.has_queen(queen)) out += svg::piece("queen", queen);
        }
        if (step.attacker) out += attacker_ring(*step.attacker) + refused_queen(step.square);
        if (step.kind == StepKind::back) out += lifted_queen(step.square);
        if (step.kind == StepKind::keep) out += frame(step.square, 1);
        if (step.kind == StepKind::solution) out += frame({}, board_.size());
        return out;
    }

    static std::string frame(Square corner, int side) {
        return fmt::format(R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="none" )"
                           "stroke=\"{3}\" stroke-width=\".14\"/>\n",
                           corner.column, corner.row, side, placed_colour);
    }

    [[nodiscard]] std::vector<svg::Sign> signs() const {
        std::vector<svg::Sign> all{
            {spotlight({}, placed_colour) + svg::piece("queen", {}), "just placed"},
            {pale_chequers(1) + attacked_shade(std::array{Square{}}), "attacked square"},
            {refused_queen({}), "refused"},
            {svg::piece("queen", {}) + attacker_ring({}), "attacker"},
            {lifted_queen({}), "taken back"}};
        const std::vector more = svg::signs_of(!board_.queens().empty(), !board_.blocks().empty());
        all.insert(all.end(), more.begin(), more.end());
        return all;
    }

    const Board& board_;
    int base_;
    double pixels_;  ///< A square's side.
    std::uint64_t solutions_ = 0;
    std::vector<std::string> tiles_;
};

}  // namespace

TraceSheet draw_trace(const Board& board, const TraceSheetOptions& options) {
    notation::require_base(options.base);
    if (options.solutions < 1 || options.steps < 1 || options.steps > options.max_steps) {
        refuse("a sheet has from 1 to {} steps, and room for at least one solution",
               options.max_steps);
    }
    StepSheet sheet(board, options.base);
    bool is_cut_short = false;
    const Ending ending = trace(board, [&](const Step& step, const Board& position) {
        // Only a step too many shows that the search was not over.
        is_cut_short = sheet.steps() == options.steps;
        if (!is_cut_short) sheet.add(step, position);
        return !is_cut_short && sheet.solutions() < options.solutions;
    });

    const std::string found = how_many(sheet.solutions(), "solution");
    const std::string steps = how_many(sheet.steps(), "step");
    std::string words = fmt::format("{} in {}.", found, steps);
    if (ending == Ending::exhausted) words = "Every square has been tried: " + words;
    if (is_cut_short) {
        words = fmt::format("Stopped at the limit of {}, with {} so far. The search goes on.",
                            steps, found);
    }
    return {sheet.picture(words), is_cut_short};
}

}  // namespace nqueens
