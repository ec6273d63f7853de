#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>

#include "commands.hpp"
#include "common/board_options.hpp"
#include "common/board_printer.hpp"
#include "common/interruption.hpp"
#include "common/log.hpp"
#include "common/output.hpp"
#include "common/progress_bar.hpp"
#include "common/quantities.hpp"
#include "common/run_options.hpp"
#include "common/terminal.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens::app {
namespace {

struct Arguments {
    BoardOptions board;
    ListOptions list;
    std::optional<Notation> notation;
    std::uint64_t limit = UINT64_MAX;
    std::optional<double> time_limit_seconds;
};

/// A bar for a listing that goes to a file. The order is lexicographic, so the latest solution,
/// read as a fraction in base N, says roughly how far the listing has come.
class ListProgress {
  public:
    ListProgress(int size, const Arguments& arguments)
        : bar_(fmt::format("N = {}", size)), arguments_(arguments) {}

    void note(std::span<const int> columns, std::uint64_t listed) {
        constexpr std::uint64_t solutions_between_looks = 4096;
        if (listed % solutions_between_looks != 0 || !to_file_) return;
        const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
        if (seconds < next_seconds_) return;
        next_seconds_ = seconds + 0.1;

        double fraction = 0;
        for (std::size_t row = columns.size(); row-- > 0;) {
            fraction = (fraction + columns[row]) / columns.size();
        }
        // The least of eight images comes early.
        if (arguments_.list.unique) fraction = 1 - std::pow(1 - fraction, 8);
        fraction = std::max(fraction, static_cast<double>(listed) / arguments_.limit);
        bar_.update({fraction, seconds, seconds * (1 - fraction) / fraction});
    }

  private:
    using Clock = std::chrono::steady_clock;

    ProgressBar bar_;
    const Arguments& arguments_;
    bool to_file_ = !output_is_terminal() && !output_is_pipe();
    Clock::time_point start_ = Clock::now();
    double next_seconds_ = 0;
};

ListResult print_solutions(const Board& board, Arguments& arguments) {
    BoardPrinter printer(arguments.notation, board.size(), arguments.board.base());
    ListProgress progress(board.size(), arguments);
    ListOptions options = arguments.list;
    options.on_pause = [&printer] { printer.flush(); };
    std::uint64_t listed = 0;
    const auto on_solution = [&](std::span<const int> columns) {
        printer.print_solution(columns);
        progress.note(columns, ++listed);
        return listed < arguments.limit;
    };
    std::jthread watcher = watch_for_closed_pipe();
    const ListResult result = list(board, on_solution, options);
    watcher.request_stop();
    printer.finish();
    return result;
}

ExitCode run(Arguments& arguments) {
    arguments.list.threads = threads_or_environment(arguments.list.threads);
    const Board board = arguments.board.board(max_search_size);
    const Interruption interruption(arguments.time_limit_seconds);
    arguments.list.stop = interruption.token();

    const ListResult result = print_solutions(board, arguments);
    const std::string tally =
        counted(result.solutions, arguments.list.unique ? "unique solution" : "solution");
    if (result.ending == Ending::stopped) {
        return interruption.report_unfinished("the list is unfinished after " + tally);
    }
    (output_is_terminal() ? log_info : log_detail)(
        result.ending == Ending::declined ? tally + ", which is the limit" : tally);
    return ExitCode::done;
}

}  // namespace

Command list_command() {
    const auto arguments = std::make_shared<Arguments>();
    Options options = arguments->board.options("The board's size");
    options += {
        flag("--unique", "Only the least of each class of rotations and reflections",
             arguments->list.unique),
        limit_option(arguments->limit, "Stop after this many solutions"),
        notation_option(arguments->notation),
        threads_option(arguments->list.threads),
        time_limit_option(arguments->time_limit_seconds),
    };
    return {"list",
            "List every solution, in lexicographic order",
            {
                "nqueens list 6",
                "nqueens list 20 --limit 3 --format json",
                "nqueens list 8 --unique --format svg > unique.svg",
            },
            options,
            [arguments] { return run(*arguments); }};
}

}  // namespace nqueens::app
