#include "common/count_command.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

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
    Counter counter;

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

CountResult count_with_bar(const Board& board, const Arguments& arguments) {
    CountOptions options = arguments.count;
    ProgressBar bar(fmt::format("N = {}{}", board.size(),
                                options.shard ? ", shard " + to_string(*options.shard) : ""));
    options.on_progress = [&bar](const Progress& progress) { bar.update(progress); };
    return arguments.counter(board, options);
}

void summarise(const CountResult& result, bool shown_by_default) {
    std::string summary =
        fmt::format("{} ({}), {}, {}", to_string(result.method), result.kernel,
                    counted(result.threads, "thread"), describe_seconds(result.seconds));
    if (result.verified_by) summary += fmt::format("; {} agrees", to_string(*result.verified_by));
    if (result.ledger && result.ledger->units_resumed > 0) {
        summary += fmt::format("; {} of {} from the ledger", result.ledger->units_resumed,
                               counted(result.ledger->units, "unit"));
    }
    (shown_by_default ? log_info : log_detail)(summary);
}

std::string describe_unfinished(const CountOptions& options, const CountResult& result) {
    std::string text = options.shard ? "shard " + to_string(*options.shard) + " is unfinished"
                                     : "the count is unfinished";
    if (result.ledger) {
        text += fmt::format(", with {} of {} in {}; the same command resumes it",
                            result.ledger->units_done, counted(result.ledger->units, "unit"),
                            options.ledger.string());
    }
    return text;
}

void check_combination(const Arguments& arguments) {
    if (arguments.estimate && arguments.format == "bfile") {
        refuse("--estimate counts nothing, so it cannot go with --format bfile");
    }
    if (arguments.is_range() && !arguments.count.ledger.empty()) {
        refuse("a ledger holds one board, so it cannot go with a range; give one N");
    }
}

ExitCode run(Arguments& arguments) {
    check_combination(arguments);
    const std::vector<Board> boards = boards_to_count(arguments);
    arguments.count.on_warning = log_warning;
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
        const CountResult result = count_with_bar(board, arguments);
        const std::optional<Shard> shard = arguments.count.shard;
        Record record = count_record(board, result);
        if (shard) record.text("shard", to_string(*shard));
        printer.print_result(board.size(), result, record);
        if (shard && result.ledger && result.ledger->is_finished()) {
            log_info(
                fmt::format("shard {} is finished; merge adds up the ledgers", to_string(*shard)));
        } else if (!result.total) {
            return interruption.report_unfinished(describe_unfinished(arguments.count, result));
        }
        summarise(result, output_is_terminal() && !arguments.is_range());
    }
    return ExitCode::done;
}

Options ledger_options(CountOptions& options) {
    return {
        {"--ledger", "FILE", "Record finished units here; the same command resumes",
         [&options](const std::string& text) {
             if (text.empty() || text == "-") refuse("a ledger is a file; give its name");
             options.ledger = text;
         }},
        {"--shard", "I/K", "Do share I of K, from 0; needs --ledger, and merge gives the total",
         [&options](const std::string& text) {
             options.shard = parse_shard(text);
             if (options.shard) return;
             refuse(fmt::format("'{}' is not I/K with 0 <= I < K <= {}; the first of four is 0/4",
                                text, max_shards));
         }},
        skip_damaged_option(options.skip_damaged),
    };
}

}  // namespace

Option max_memory_option(std::optional<std::uint64_t>& bytes) {
    return {"--max-memory", "SIZE",
            "Work within this, such as 512M or 4G (default: half of the usable)",
            [&bytes](const std::string& text) { bytes = parse_bytes(text); }};
}

Option skip_damaged_option(bool& skip) {
    return flag("--skip-damaged", "Keep a damaged ledger's good records, and go on", skip);
}

Command count_command() {
    return count_command(
        [](const Board& board, const CountOptions& options) { return count(board, options); });
}

Command count_command(Counter counter) {
    const auto arguments = std::make_shared<Arguments>();
    arguments->counter = std::move(counter);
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
        max_memory_option(arguments->count.max_memory_bytes),
    };
    options += ledger_options(arguments->count);
    return {"count",
            "Count the solutions",
            {
                "nqueens count 17",
                "nqueens count 4..16 --format csv",
                "nqueens count 18 --method backtrack --threads 4",
                "nqueens count 12 --queen 0,3 --block 5,5",
                "nqueens count 22 --ledger 22.ledger",
                "nqueens count 24 --shard 3/64 --ledger q24/3-of-64.ledger",
            },
            options,
            [arguments] { return run(*arguments); }};
}

}  // namespace nqueens::app
