#include "commands.hpp"
#include "nqueens/solutions.hpp"
#include "nqueens/trace_sheet.hpp"

namespace nqueens::app {
namespace {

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

struct TraceCommand {
    BoardOptions given;
    std::string format;
    std::uint64_t limit = 1;
    std::optional<int> steps;

    Options options() {
        return given.options("The board's size; 4 to 6 make a good lesson") +
               Options{number_option("--limit", "K", "Stop after this many solutions (default: 1)",
                                     limit, 1, UINT64_MAX),
                       number_option("--steps", "K",
                                     "The most steps on a sheet of --format svg (default: 200)",
                                     steps, 1, TraceSheetOptions::max_steps),
                       format_option(format, {"plain", "json", "svg"}), color_option(),
                       time_limit_option()};
    }

    [[nodiscard]] ExitCode run() const {
        const Board board = given.board(max_search_size);
        if (format == "svg") return print_sheet(board);
        if (steps) refuse("--steps is the size of a picture; add --format svg");
        const int base = given.base();
        const std::optional<DrawOptions> drawing = drawing_for_output(board.size(), base);
        std::uint64_t solutions = 0;
        const auto print_step = [&](const Step& step, const Board& position) {
            print_record(step_record(step, position, base) +
                         Record{{"base", base == 1 ? 1 : Value()}});
            return step.kind != StepKind::solution || ++solutions < limit;
        };
        const std::stop_token stop = watch_for_stop();
        const Ending ending = format == "json"
                                  ? trace(board, print_step, stop)
                                  : write_trace(board, print, {limit, base, drawing, stop});
        return ending == Ending::stopped ? report_unfinished("the trace is unfinished")
                                         : ExitCode::done;
    }

    [[nodiscard]] ExitCode print_sheet(const Board& board) const {
        const int most = steps.value_or(TraceSheetOptions().steps);
        const TraceSheet sheet = draw_trace(board, {limit, most, given.base()});
        print(sheet.svg);
        if (sheet.is_cut_short) {
            log_warning(
                fmt::format("the sheet stops at its limit of {}, and the search goes on; --steps "
                            "takes up to {}",
                            counted(most, "step"), TraceSheetOptions::max_steps));
        }
        return ExitCode::done;
    }
};

}  // namespace

Command trace_command() {
    return make_command<TraceCommand>(
        "trace", "Show the textbook search, step by step",
        {"nqueens trace 4", "nqueens trace 6 --queen 0,1 --color always | less -R",
         "nqueens trace 4 --format svg > search.svg"});
}

}  // namespace nqueens::app
