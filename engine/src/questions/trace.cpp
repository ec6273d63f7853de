// The search as a textbook has it, with no trick that would need explaining.

#include <algorithm>

#include "board/open_squares.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens {
namespace {

/// The functions that take a step return whether to go on.
struct Tracer {
    Board position;
    const OnStep& on_step;
    const std::stop_token& stop;
    std::vector<Square> givens = position.queens();
    Ending ending = Ending::exhausted;

    bool fill(int row) {
        if (row == position.size()) return report({StepKind::solution});
        const auto given = std::ranges::find(givens, row, &Square::row);
        if (given != givens.end()) {
            if (const std::optional<Step> refused = refusal(*given)) return report(*refused);
            return report({StepKind::keep, *given}) && fill(row + 1);
        }
        for (int column = 0; column < position.size(); ++column) {
            if (!try_square({row, column})) return false;
        }
        return true;
    }

    bool try_square(Square square) {
        if (const std::optional<Step> refused = refusal(square)) return report(*refused);
        position.place(square);
        if (!report({StepKind::place, square}) || !fill(square.row + 1)) return false;
        position.remove(square);
        return report({StepKind::back, square});
    }

    bool report(const Step& step) {
        if (stop.stop_requested()) {
            ending = Ending::stopped;
        } else if (!on_step(step, position)) {
            ending = Ending::declined;
        }
        return ending == Ending::exhausted;
    }

    [[nodiscard]] std::optional<Step> refusal(Square square) const {
        if (position.is_blocked(square)) return Step{StepKind::blocked, square};
        for (const Square queen : position.queens()) {
            if (line_between(queen, square)) return Step{StepKind::attacked, square, queen};
        }
        return std::nullopt;
    }
};

}  // namespace

std::string_view to_string(StepKind kind) noexcept {
    switch (kind) {
        case StepKind::place: return "place";
        case StepKind::keep: return "keep";
        case StepKind::attacked: return "attacked";
        case StepKind::blocked: return "blocked";
        case StepKind::back: return "back";
        case StepKind::solution: break;
    }
    return "solution";
}

Ending trace(const Board& board, const OnStep& on_step, const std::stop_token& stop) {
    require_search_size(board, "trace a board");
    Tracer tracer{board, on_step, stop};
    tracer.fill(0);
    return tracer.ending;
}

}  // namespace nqueens
