// The search as a textbook has it, with no trick that would need explaining.

#include <algorithm>

#include "board/search_size.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens {
namespace {

class Tracer {
  public:
    Tracer(const Board& board, const OnStep& on_step, const std::stop_token& stop)
        : position_(board), given_(board.queens()), on_step_(on_step), stop_(stop) {}

    Ending run() {
        fill(0);
        return ending_;
    }

  private:
    // These return whether to go on.

    bool fill(int row) {
        if (row == position_.size()) return report({StepKind::solution});
        const auto given = std::ranges::find(given_, row, &Square::row);
        if (given != given_.end()) {
            if (const std::optional<Step> refused = refusal(*given)) return report(*refused);
            return report({StepKind::keep, *given}) && fill(row + 1);
        }
        for (int column = 0; column < position_.size(); ++column) {
            if (!try_square({row, column})) return false;
        }
        return true;
    }

    bool try_square(Square square) {
        if (const std::optional<Step> refused = refusal(square)) return report(*refused);
        position_.place(square);
        if (!report({StepKind::place, square}) || !fill(square.row + 1)) return false;
        position_.remove(square);
        return report({StepKind::back, square});
    }

    bool report(const Step& step) {
        if (stop_.stop_requested()) {
            ending_ = Ending::stopped;
        } else if (!on_step_(step, position_)) {
            ending_ = Ending::declined;
        }
        return ending_ == Ending::exhausted;
    }

    [[nodiscard]] std::optional<Step> refusal(Square square) const {
        if (position_.is_blocked(square)) return Step{StepKind::blocked, square};
        for (const Square queen : position_.queens()) {
            if (line_between(queen, square)) return Step{StepKind::attacked, square, queen};
        }
        return std::nullopt;
    }

    Board position_;
    std::vector<Square> given_;
    const OnStep& on_step_;
    const std::stop_token& stop_;
    Ending ending_ = Ending::exhausted;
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
    return Tracer(board, on_step, stop).run();
}

}  // namespace nqueens
