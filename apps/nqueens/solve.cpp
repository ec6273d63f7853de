#include <fmt/format.h>

#include <memory>

#include "commands.hpp"
#include "common/board_options.hpp"
#include "common/board_printer.hpp"
#include "common/interruption.hpp"
#include "common/log.hpp"
#include "common/run_options.hpp"
#include "common/values.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens::app {
namespace {

struct Arguments {
    BoardOptions board;
    std::optional<int> threads;
    std::optional<Notation> notation;
    std::optional<double> time_limit_seconds;
};

ExitCode run(const Arguments& arguments) {
    const std::optional<int> threads = threads_or_environment(arguments.threads);
    // A bare size may be far beyond what a Board holds.
    std::optional<Board> board;
    if (arguments.board.is_constrained() || !arguments.board.size_text()) {
        board = arguments.board.board(Board::max_size);
    }
    const int size = board ? board->size() : arguments.board.size(max_columns_size);
    BoardPrinter printer(arguments.notation, size, arguments.board.base());

    const Interruption interruption(arguments.time_limit_seconds);
    const SolveResult result = board ? solve(*board, {threads, interruption.token()}) : solve(size);
    if (result.outcome == Outcome::stopped) {
        return interruption.report_unfinished("it is not known whether there is a solution");
    }
    if (result.outcome == Outcome::impossible) {
        log_info(fmt::format("{0} {1} by {1} board has no solution", board ? "this" : "the", size));
        return ExitCode::answer_is_no;
    }
    printer.print_solution(result.columns);
    printer.finish();
    return ExitCode::done;
}

}  // namespace

Command solve_command() {
    const auto arguments = std::make_shared<Arguments>();
    Options options = arguments->board.options("The board's size");
    options += {
        notation_option(arguments->notation),
        threads_option(arguments->threads),
        time_limit_option(arguments->time_limit_seconds),
    };
    return {"solve",
            "Find one solution, quickly; exit 1 if there is none",
            {
                "nqueens solve 8",
                "nqueens solve 1000000 > solution.txt",
                "nqueens solve 40 --queen 0,0 --block 1,2 --format fen",
                "nqueens solve --board puzzle.txt --time-limit 10s",
            },
            options,
            [arguments] { return run(*arguments); }};
}

}  // namespace nqueens::app
