#include <fmt/format.h>

#include <memory>
#include <utility>

#include "commands.hpp"
#include "common/board_options.hpp"
#include "common/board_printer.hpp"
#include "common/output.hpp"
#include "common/quantities.hpp"
#include "common/run_options.hpp"
#include "common/terminal.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens::app {
namespace {

struct Arguments {
    BoardOptions board;
    std::string format;
    std::uint64_t limit = 1;
};

bool is_refusal(const Step& step) {
    return step.kind == StepKind::attacked || step.kind == StepKind::blocked;
}

/// Tells the search in words and boards, or in JSON, and keeps the score.
class Narrator {
  public:
    Narrator(const Arguments& arguments, int size)
        : is_json_(arguments.format == "json"), base_(arguments.board.base()) {
        if (fits_terminal(size, base_)) drawing_ = drawing_for_output(base_);
    }

    [[nodiscard]] std::uint64_t solutions() const { return solutions_; }

    void tell(const Step& step, const Board& position) {
        solutions_ += step.kind == StepKind::solution ? 1 : 0;
        placed_ += step.kind == StepKind::place ? 1 : 0;
        refused_ += is_refusal(step) ? 1 : 0;
        taken_back_ += step.kind == StepKind::back ? 1 : 0;
        if (is_json_) return print(json(step, position));
        if (std::exchange(after_board_, step.kind != StepKind::keep && !is_refusal(step)))
            print("\n");
        print(words(step, position));
    }

    void conclude(Ending ending) const {
        if (is_json_ || ending != Ending::exhausted) return;
        print(fmt::format("{}every square has been tried: {}, after {}\n", after_board_ ? "\n" : "",
                          counted(solutions_, "solution"), effort()));
    }

  private:
    [[nodiscard]] std::string words(const Step& step, const Board& position) const {
        const std::string square = describe_square(step.square, base_);
        switch (step.kind) {
            case StepKind::place: return fmt::format("place {}\n{}", square, picture(position));
            case StepKind::keep: return fmt::format("keep {}: given\n", square);
            case StepKind::attacked:
                return fmt::format(
                    "refuse {}: attacked by {} along {}\n", square,
                    describe_square(*step.attacker, base_),
                    describe_line(*line_between(step.square, *step.attacker), step.square, base_));
            case StepKind::blocked: return fmt::format("refuse {}: blocked\n", square);
            case StepKind::back:
                return fmt::format("back from {}: nothing is left to try below it\n{}", square,
                                   picture(position));
            case StepKind::solution: break;
        }
        return fmt::format("solution {}, after {}\n{}", solutions_, effort(), picture(position));
    }

    [[nodiscard]] std::string json(const Step& step, const Board& position) const {
        std::string text = fmt::format(R"({{"step":"{}")", to_string(step.kind));
        if (step.kind == StepKind::solution) {
            // The board's own object, without its opening brace.
            Board queens(position.size());
            for (const Square queen : position.queens()) queens.place(queen);
            return text + "," + to_string(queens, Notation::json, base_).substr(1);
        }
        text += fmt::format(R"(,"square":{})", square_json(step.square, base_));
        if (step.attacker) {
            text +=
                fmt::format(R"(,"attacker":{},"along":"{}")", square_json(*step.attacker, base_),
                            to_string(*line_between(step.square, *step.attacker)));
        }
        return text + "}\n";
    }

    [[nodiscard]] std::string picture(Board position) const {
        if (drawing_) return draw(position, *drawing_);
        // A grid has no sign for a given queen on a block.
        for (const Square queen : position.queens()) position.unblock(queen);
        return to_string(position, Notation::grid);
    }

    [[nodiscard]] std::string effort() const {
        return fmt::format("{}, {} and {} back", counted(placed_, "placement"),
                           counted(refused_, "refusal"), counted(taken_back_, "step"));
    }

    bool is_json_;
    int base_;
    bool after_board_ = false;
    std::optional<DrawOptions> drawing_;
    std::uint64_t solutions_ = 0;
    std::uint64_t placed_ = 0;
    std::uint64_t refused_ = 0;
    std::uint64_t taken_back_ = 0;
};

ExitCode run(const Arguments& arguments) {
    const Board board = arguments.board.board(max_search_size);
    Narrator narrator(arguments, board.size());
    narrator.conclude(trace(board, [&](const Step& step, const Board& position) {
        narrator.tell(step, position);
        return narrator.solutions() < arguments.limit;
    }));
    return ExitCode::done;
}

}  // namespace

Command trace_command() {
    const auto arguments = std::make_shared<Arguments>();
    Options options = arguments->board.options("The board's size; 4 to 6 make a good lesson");
    options += {
        limit_option(arguments->limit, "Stop after this many solutions (default: 1)"),
        format_option(arguments->format, {"plain", "json"}),
    };
    return {"trace",
            "Show the textbook search, step by step",
            {
                "nqueens trace 4",
                "nqueens trace 6 --queen 0,1 | less",
            },
            options,
            [arguments] { return run(*arguments); }};
}

}  // namespace nqueens::app
