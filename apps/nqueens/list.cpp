#include "commands.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens::app {
namespace {

struct ListCommand {
    BoardOptions given;
    ListOptions listing;
    std::optional<Notation> notation;
    std::uint64_t limit = UINT64_MAX;

    Options options() {
        const auto take_skip = [this](const std::string& text) {
            if (!parse_total(text)) refuse("'{}' is not a whole number from 0 to 2^128 - 1", text);
            listing.skip = *parse_total(text);
        };
        return given.options("The board's size") +
               Options{flag("--unique", "Only the least of each class of rotations and reflections",
                            listing.unique),
                       symmetric_option(listing.symmetric),
                       {"--skip", "K", "Start after the first K solutions", take_skip,
                        "1 1000 1000000"},
                       number_option("--limit", "K", "Stop after this many solutions", limit, 1,
                                     UINT64_MAX),
                       notation_option(notation),
                       color_option(),
                       threads_option(listing.threads),
                       kernel_option(listing.kernel),
                       time_limit_option()};
    }

    ExitCode run() {
        listing.threads = threads_or_environment(listing.threads);
        const Board board = given.board(max_search_size);
        listing.stop = watch_for_stop();
        BoardWriter printer = solution_printer(notation, board.size(), given.base());
        if (notation == Notation::svg &&
            surely_lists_more(board, BoardWriter::max_svg_boards, listing))
            require_writable(*notation, board.size(), limit);
        printer.set_puzzle(board);
        std::optional<ProgressBar> bar;
        if (listing.skip > 0) bar.emplace(fmt::format("N = {}, skipping", board.size()));
        std::uint64_t listed = 0;
        listing.on_progress = [&](const Progress& progress) {
            // The listing ends at its limit, if it gets there first.
            const double share = static_cast<double>(listed) / static_cast<double>(limit);
            const double seconds = progress.elapsed_seconds;
            if (bar)
                bar->update(share <= progress.fraction
                                ? progress
                                : Progress{share, seconds, seconds * (1 - share) / share});
        };
        const auto on_solution = [&](std::span<const int> columns) {
            if (listed == 0) {
                // Solutions that a person may be watching are progress enough.
                bar.reset();
                if (!output_is_terminal() && !output_is_pipe())
                    bar.emplace(fmt::format("N = {}", board.size()));
            }
            printer.write(columns);
            return ++listed < limit;
        };
        listing.on_pause = [&printer] { printer.flush(); };
        watch_for_closed_pipe(true);
        const Ending ending = list(board, on_solution, listing).ending;
        watch_for_closed_pipe(false);
        bar.reset();
        printer.finish();
        const std::string tally = counted(listed, listing.unique ? "unique solution" : "solution");
        if (ending == Ending::stopped)
            return report_unfinished("the list is unfinished after " + tally);
        log_summary(ending == Ending::declined ? tally + ", which is the limit" : tally);
        return ExitCode::done;
    }
};

}  // namespace

Command list_command() {
    return make_command<ListCommand>(
        "list", "List every solution, in lexicographic order",
        {"nqueens list 6", "nqueens list 20 --limit 3 --format json",
         "nqueens list 18 --skip 500000000 --limit 10", "nqueens list 12 --symmetric quarter",
         "nqueens list 8 --unique --format svg > unique.svg"});
}

}  // namespace nqueens::app
