#include "nqueens/sample.hpp"

#include <random>

#include "commands.hpp"

namespace nqueens::app {
namespace {

struct SampleCommand {
    BoardOptions given;
    SampleOptions sampling;
    std::optional<std::uint64_t> seed;
    std::optional<Notation> notation;

    Options options() {
        return given.options("The board's size") +
               Options{number_option("--limit", "K", "How many solutions to draw (default 1)",
                                     sampling.limit, 1, UINT64_MAX),
                       number_option("--seed", "S",
                                     "Draw the same solutions as another run with this seed", seed,
                                     0, UINT64_MAX),
                       notation_option(notation),
                       color_option(),
                       threads_option(sampling.threads),
                       kernel_option(sampling.kernel),
                       time_limit_option()};
    }

    ExitCode run() {
        sampling.threads = threads_or_environment(sampling.threads);
        sampling.stop = watch_for_stop();
        const Board board = given.board(max_search_size);
        BoardWriter printer = solution_printer(notation, board.size(), given.base());
        if (notation) require_writable(*notation, board.size(), sampling.limit);
        printer.set_puzzle(board);
        if (!seed) {
            std::random_device device;
            seed = std::uniform_int_distribution<std::uint64_t>()(device);
            log_info(fmt::format("--seed {} repeats this sample", *seed));
        }
        std::optional<ProgressBar> bar(fmt::format("N = {}", board.size()));
        sampling.on_progress = [&bar](const Progress& progress) {
            if (bar) bar->update(progress);
        };
        const bool may_be_watched = output_is_terminal() || output_is_pipe();
        sampling.on_long_wait = [](double seconds) {
            log_warning(
                fmt::format("a fair sample needs a count of the board, which will take about {}",
                            describe_seconds(seconds)));
            warn_of_days(seconds);
        };
        const auto on_solution = [&](std::span<const int> columns) {
            // The bar must be gone before a solution can reach its terminal.
            if (may_be_watched) bar.reset();
            printer.write(columns);
            return true;
        };
        watch_for_closed_pipe(true);
        const auto [solutions, ending] = sample(board, *seed, on_solution, sampling);
        watch_for_closed_pipe(false);
        bar.reset();
        printer.finish();
        if (ending == Ending::stopped) {
            return report_unfinished(fmt::format("the sample is unfinished after {} of {}",
                                                 solutions, counted(sampling.limit, "solution")));
        }
        if (solutions > 0) return ExitCode::done;
        log_info(fmt::format("this {0} by {0} board has no solution", board.size()));
        return ExitCode::answer_is_no;
    }
};

}  // namespace

Command sample_command() {
    return make_command<SampleCommand>(
        "sample", "Draw random solutions, each as likely as any other; exit 1 if there is none",
        {"nqueens sample 8", "nqueens sample 16 --limit 1000 --seed 7 --format json",
         "nqueens sample 12 --queen 0,3 --block 5,5"});
}

}  // namespace nqueens::app
