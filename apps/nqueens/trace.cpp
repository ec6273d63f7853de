#include <utility>

#include "commands.hpp"
#include "nqueens/solutions.hpp"
#include "nqueens/trace_sheet.hpp"

namespace nqueens::app {
namespace {

bool is_refusal(const Step& step) {
    return step.kind == StepKind::attacked || step.kind == StepKind::blocked;
}

Record step_record(const Step& step, const Board& position, int base) {
    if (step.kind == StepKind::solution) {
        Columns columns;
        for (const Square queen : position.queens()) columns.push_back(queen.column + base);
        return {{"step", step.kind}, {"n", position.size()}, {"columns", columns}};
    }
    Record record{{"step", step.kind}, {"square", from_base(step.square, base)}};
    if (!step.attacker) return record;
    return record + Record{{"attacker", from_base(*step.attacker, base)},
                           {"along", line_between(step.square, *step.attacker)}};
}

/// Tells the search in words and boards, in JSON or as a picture, and keeps the score.
class TraceCommand {
  public:
    Options options() {
        return given_.options("The board's size; 4 to 6 make a good lesson") +
               Options{number_option("--limit", "K", "Stop after this many solutions (default: 1)",
                                     limit_, 1, UINT64_MAX),
                       number_option("--steps", "K",
                                     "The most steps on a sheet of --format svg (default: 200)",
                                     steps_, 1, TraceSheetOptions::max_steps),
                       format_option(format_, {"plain", "json", "svg"}), color_option(),
                       time_limit_option()};
    }

    ExitCode run() {
        const Board board = given_.board(max_search_size);
        if (format_ == "svg") return print_sheet(board);
        if (steps_) refuse("--steps is the size of a picture; add --format svg");
        drawing_ = drawing_for_output(board.size(), base_);
        if (drawing_) drawing_->given = board.queens();
        const auto on_step = [this](const Step& step, const Board& position) {
            tell(step, position);
            return solutions_ < limit_;
        };
        const Ending ending = trace(board, on_step, watch_for_stop());
        if (ending == Ending::stopped) return report_unfinished("the trace is unfinished");
        if (format_ == "plain" && ending == Ending::exhausted) {
            print(fmt::format("{}every square has been tried: {}, after {}\n",
                              after_board_ ? "\n" : "", counted(solutions_, "solution"), effort()));
        }
        return ExitCode::done;
    }

  private:
    [[nodiscard]] ExitCode print_sheet(const Board& board) const {
        const int steps = steps_.value_or(TraceSheetOptions().steps);
        const TraceSheet sheet = draw_trace(board, {limit_, steps, base_});
        print(sheet.svg);
        if (sheet.is_cut_short) {
            log_warning(
                fmt::format("the sheet stops at its limit of {}, and the search goes on; --steps "
                            "takes up to {}",
                            counted(steps, "step"), TraceSheetOptions::max_steps));
        }
        return ExitCode::done;
    }

    void tell(const Step& step, const Board& position) {
        solutions_ += step.kind == StepKind::solution ? 1 : 0;
        placed_ += step.kind == StepKind::place ? 1 : 0;
        refused_ += is_refusal(step) ? 1 : 0;
        taken_back_ += step.kind == StepKind::back ? 1 : 0;
        if (format_ == "json") {
            return print_record(step_record(step, position, base_) +
                                Record{{"base", base_ == 1 ? 1 : Value()}});
        }
        const bool draws = step.kind != StepKind::keep && !is_refusal(step);
        print((std::exchange(after_board_, draws) ? "\n" : "") + words(step, position));
    }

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

    BoardOptions given_;
    const int& base_ = given_.reading.base;
    std::string format_;
    std::uint64_t limit_ = 1;
    std::optional<int> steps_;
    bool after_board_ = false;
    std::optional<DrawOptions> drawing_;
    std::uint64_t solutions_ = 0;
    std::uint64_t placed_ = 0;
    std::uint64_t refused_ = 0;
    std::uint64_t taken_back_ = 0;
};

}  // namespace

Command trace_command() {
    return make_command<TraceCommand>(
        "trace", "Show the textbook search, step by step",
        {"nqueens trace 4", "nqueens trace 6 --queen 0,1 --color always | less -R",
         "nqueens trace 4 --format svg > search.svg"});
}

}  // namespace nqueens::app
