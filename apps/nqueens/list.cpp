#include <algorithm>
#include <cmath>

#include "commands.hpp"
#include "nqueens/solutions.hpp"
#include "terminal/board_printer.hpp"

namespace nqueens::app {
namespace {

struct ListCommand {
    BoardOptions given;
    ListOptions listing;
    std::optional<Notation> notation;
    std::uint64_t limit = UINT64_MAX;

    Options options() {
        return given.options("The board's size") +
               Options{flag("--unique", "Only the least of each class of rotations and reflections",
                            listing.unique),
                       number_option("--limit", "K", "Stop after this many solutions", limit, 1,
                                     UINT64_MAX),
                       notation_option(notation),
                       color_option(),
                       threads_option(listing.threads),
                       time_limit_option()};
    }

    ExitCode run() {
        listing.threads = threads_or_environment(listing.threads);
        const Board board = given.board(max_search_size);
        listing.stop = watch_for_stop();
        const auto [solutions, ending] = print_solutions(board);
        const std::string tally =
            counted(solutions, listing.unique ? "unique solution" : "solution");
        if (ending == Ending::stopped)
            return report_unfinished("the list is unfinished after " + tally);
        log_summary(ending == Ending::declined ? tally + ", which is the limit" : tally);
        return ExitCode::done;
    }

    /// Roughly how far the listing has come. The order is lexicographic, so that is the latest
    /// solution, read as a fraction in base N.
    [[nodiscard]] double fraction_at(std::span<const int> columns, std::uint64_t listed) const {
        double fraction = 0;
        for (std::size_t row = columns.size(); row-- > 0;) {
            fraction = (fraction + columns[row]) / columns.size();
        }
        // The least of eight images comes early.
        if (listing.unique) fraction = 1 - std::pow(1 - fraction, 8);
        return std::max(fraction, static_cast<double>(listed) / limit);
    }

    ListResult print_solutions(const Board& board) {
        constexpr std::uint64_t solutions_between_looks = 4096;
        BoardPrinter printer(notation, board.size(), given.reading.base);
        printer.set_puzzle(board);
        ProgressBar bar(fmt::format("N = {}", board.size()));
        const bool to_file = !output_is_terminal() && !output_is_pipe();
        std::uint64_t listed = 0;
        const auto on_solution = [&](std::span<const int> columns) {
            printer.print_solution(columns);
            if (++listed % solutions_between_looks == 0 && to_file)
                bar.advance(fraction_at(columns, listed));
            return listed < limit;
        };
        listing.on_pause = [&printer] { printer.flush(); };
        watch_for_closed_pipe(true);
        const ListResult result = list(board, on_solution, listing);
        watch_for_closed_pipe(false);
        printer.finish();
        return result;
    }
};

}  // namespace

Command list_command() {
    return make_command<ListCommand>("list", "List every solution, in lexicographic order",
                                     {"nqueens list 6", "nqueens list 20 --limit 3 --format json",
                                      "nqueens list 8 --unique --format svg > unique.svg"});
}

}  // namespace nqueens::app
