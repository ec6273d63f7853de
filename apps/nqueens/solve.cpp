#include "commands.hpp"
#include "nqueens/solutions.hpp"
#include "terminal/board_printer.hpp"

namespace nqueens::app {
namespace {

struct SolveCommand {
    BoardOptions given;
    std::optional<int> threads;
    std::optional<Notation> notation;

    Options options() {
        return given.options("The board's size") + Options{notation_option(notation),
                                                           color_option(), threads_option(threads),
                                                           time_limit_option()};
    }

    ExitCode run() {
        threads = threads_or_environment(threads);
        // A bare size may be far beyond what a Board holds.
        std::optional<Board> board;
        if (given.is_constrained() || !given.size_text) board = given.board(Board::max_size);
        const int size = board ? board->size() : given.size(max_columns_size);
        BoardPrinter printer(notation, size, given.reading.base);
        if (board) printer.set_puzzle(*board);

        const SolveResult result = board ? solve(*board, {threads, watch_for_stop()}) : solve(size);
        if (result.outcome == Outcome::stopped) {
            return report_unfinished("it is not known whether there is a solution");
        }
        if (result.outcome == Outcome::impossible) {
            log_info(
                fmt::format("{0} {1} by {1} board has no solution", board ? "this" : "the", size));
            return ExitCode::answer_is_no;
        }
        printer.print_solution(result.columns);
        printer.finish();
        return ExitCode::done;
    }
};

}  // namespace

Command solve_command() {
    return make_command<SolveCommand>("solve",
                                      "Find one solution, quickly; exit 1 if there is none",
                                      {"nqueens solve 8", "nqueens solve 1000000 > solution.txt",
                                       "nqueens solve 40 --queen 0,0 --block 1,2 --format fen",
                                       "nqueens solve --board puzzle.txt --time-limit 10s"});
}

}  // namespace nqueens::app
