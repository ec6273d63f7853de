#include <fmt/core.h>

#include <memory>

#include "commands.hpp"
#include "common/board_options.hpp"
#include "common/count_printer.hpp"
#include "common/estimate_printer.hpp"
#include "common/interruption.hpp"
#include "common/log.hpp"
#include "common/output.hpp"
#include "common/progress_bar.hpp"
#include "common/quantities.hpp"
#include "common/run_options.hpp"
#include "common/values.hpp"

namespace nqueens::app {
namespace {

struct Arguments {
    BoardOptions board;
    CountOptions count;
    std::string format;
    std::optional<double> time_limit_seconds;
    bool estimate = false;

    [[nodiscard]] bool is_range() const {
        return board.size_text().value_or("").find("..") != std::string::npos;
    }
};

std::vector<Board> boards_to_count(const Arguments& arguments) {
    if (!arguments.is_range()) return {arguments.board.board(max_count_size)};
    if (arguments.board.is_constrained()) {
        refuse("a range counts empty boards only; give one N with queens, blocks or a board file");
    }
    const SizeRange range = parse_size_range(*arguments.board.size_text(), max_count_size);
    std::vector<Board> boards;
    for (int n = range.first; n <= range.last; ++n) boards.emplace_back(n);
    return boards;
}

CountResult count_with_bar(const Board& board, CountOptions options) {
    ProgressBar bar(fmt::format("N = {}", board.size()));
    options.on_progress = [&bar](const Progress& progress) { bar.update(progress); };
    return count(board, options);
}

void summarise(const CountResult& result, bool shown_by_default) {
    std::string summary =
        fmt::format("{} ({}), {}, {}", to_string(result.method), result.kernel,
                    counted(result.threads, "thread"), describe_seconds(result.seconds));
    if (result.verified_by) summary += fmt::format("; {} agrees", to_string(*result.verified_by));
    (shown_by_default ? log_info : log_detail)(summary);
}

ExitCode run(Arguments& arguments) {
    if (arguments.estimate && (arguments.count.verify || arguments.format == "bfile")) {
        refuse("--estimate counts nothing, so it cannot go with --verify or --format bfile");
    }
    const std::vector<Board> boards = boards_to_count(arguments);
    arguments.count.threads = threads_or_environment(arguments.count.threads);
    const Interruption interruption(arguments.time_limit_seconds);
    arguments.count.stop = interruption.token();

    if (arguments.estimate) {
        return print_estimates(boards, arguments.count, arguments.format)
                   ? ExitCode::done
                   : interruption.report_unfinished("the estimate is unfinished");
    }
    CountPrinter printer(arguments.format, arguments.is_range());
    for (const Board& board : boards) {
        const CountResult result = count_with_bar(board, arguments.count);
        printer.print_result(board.size(), result, count_record(board.size(), result));
        if (!result.total) return interruption.report_unfinished("the count is unfinished");
        summarise(result, output_is_terminal() && !arguments.is_range());
    }
    return ExitCode::done;
}

}  // namespace

Command count_command() {
    const auto arguments = std::make_shared<Arguments>();
    Options options = arguments->board.options("The board's size, or a range of sizes A..B");
    options += method_options(arguments->count);
    options += {
        threads_option(arguments->count.threads),
        format_option(arguments->format, count_formats()),
        time_limit_option(arguments->time_limit_seconds),
        flag("--unique", "Count up to rotation and reflection", arguments->count.unique),
        flag("--verify", "Count with two methods, and exit 4 if they differ",
             arguments->count.verify),
        flag("--estimate", "Time a sample and print what the count would take",
             arguments->estimate),
        {"--max-memory", "SIZE",
         "Work within this, such as 512M or 4G (default: half of the usable)",
         [arguments](const std::string& text) {
             arguments->count.max_memory_bytes = parse_bytes(text);
         }},
    };
    return {"count",
            "Count the solutions",
            {
                "nqueens count 17",
                "nqueens count 4..16 --format csv",
                "nqueens count 18 --method backtrack --threads 4",
                "nqueens count 12 --queen 0,3 --block 5,5",
            },
            options,
            [arguments] { return run(*arguments); }};
}

}  // namespace nqueens::app
