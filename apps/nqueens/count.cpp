#include "by_square_printer.hpp"
#include "commands.hpp"
#include "count_printer.hpp"

namespace nqueens::app {
namespace {

std::string describe_count(const CountResult& result) {
    std::string text =
        fmt::format("{} ({}), {}, {}", result.plan, result.kernel,
                    counted(result.threads, "thread"), describe_seconds(result.seconds));
    if (result.verified_by) text += fmt::format("; {} agrees", to_string(*result.verified_by));
    if (result.ledger && result.ledger->units_resumed > 0) {
        text += fmt::format("; {} of {} from the ledger", result.ledger->units_resumed,
                            counted(result.ledger->units, "unit"));
    }
    return text;
}

Shard parse_shard_option(const std::string& text) {
    if (const std::optional<Shard> shard = parse_shard(text)) return *shard;
    refuse("'{}' is not I/K with 0 <= I < K <= {}; the first of four is 0/4", text, max_shards);
}

struct CountCommand {
    Counter counter;
    BoardOptions given;
    CountOptions counting;
    std::string format;
    bool only_estimate = false;
    bool by_square = false;

    Options options() {
        return given.options("The board's size, or a range of sizes A..B") +
               method_options(counting) +
               Options{
                   threads_option(counting.threads),
                   format_option(format, {"plain", "json", "csv", "bfile", "svg"}),
                   flag("--by-square", "Count the solutions through each square", by_square),
                   time_limit_option(),
                   flag("--unique", "Count up to rotation and reflection", counting.unique),
                   symmetric_option(counting.symmetric)
                       .not_with({"--method", "--plan", "--verify", "--ledger", "--shard",
                                  "--skip-damaged"}),
                   flag("--verify", "Count with two methods, and exit 4 if they differ",
                        counting.verify),
                   flag("--estimate", "Time a sample and print what the count would take",
                        only_estimate),
                   max_memory_option(counting.max_memory_bytes),
                   {"--ledger", "FILE", "Record finished units here; the same command resumes",
                    [this](const std::string& text) { counting.ledger = parse_name(text); }},
                   {"--shard", "I/K",
                    "Do share I of K, from 0; needs --ledger, and merge gives the total",
                    [this](const std::string& text) { counting.shard = parse_shard_option(text); },
                    "0/4"},
                   flag("--skip-damaged", "Redo a ledger's damaged records", counting.skip_damaged),
               };
    }

    ExitCode run() {
        if (counting.ledger == "-") refuse("--ledger: a ledger is a file; give its name");
        if (only_estimate && format == "bfile") {
            refuse("--estimate counts nothing, so it cannot go with --format bfile");
        }
        if (format == "svg" && !by_square) refuse("--format svg is a heat map; add --by-square");
        if (by_square && is_range()) refuse("--by-square takes one board, not several");
        if (by_square && only_estimate) refuse("--by-square cannot go with --estimate");
        if (by_square && counter) refuse("--by-square runs in one process; use nqueens");
        const std::vector<Board> boards = boards_to_count();
        counting.on_warning = log_warning;
        counting.threads = threads_or_environment(counting.threads);
        counting.stop = watch_for_stop();
        if (by_square) return run_by_square(boards.front(), counting, format, given.reading.base);
        for (const Board& board : boards) {
            const ExitCode code = only_estimate ? estimate_one(board) : count_one(board);
            if (code != ExitCode::done) return code;
        }
        return ExitCode::done;
    }

    [[nodiscard]] bool is_range() const {
        return given.size_text.value_or("").find("..") != std::string::npos;
    }

    [[nodiscard]] std::vector<Board> boards_to_count() const {
        if (!is_range()) return {given.board(max_count_size)};
        if (given.is_constrained()) {
            refuse(
                "a range counts empty boards only; give one N with queens, blocks or a board file");
        }
        if (!counting.ledger.empty()) {
            refuse("a ledger holds one board, so it cannot go with a range; give one N");
        }
        const std::vector<int> sizes = parse_sizes(*given.size_text, max_count_size);
        return {sizes.begin(), sizes.end()};
    }

    [[nodiscard]] ExitCode estimate_one(const Board& board) const {
        const std::optional<Estimate> expected = estimate(board, counting);
        if (!expected) return report_unfinished("the estimate is unfinished");
        print_estimate(board.size(), *expected, format);
        return ExitCode::done;
    }

    ExitCode count_one(const Board& board) {
        const std::optional<std::string> shard =
            counting.shard ? std::optional(to_string(*counting.shard)) : std::nullopt;
        std::optional<ProgressBar> bar(
            fmt::format("N = {}{}", board.size(), shard ? ", shard " + *shard : ""));
        counting.on_progress = bar->updater();
        const CountResult result = counter ? counter(board, counting) : count(board, counting);
        bar.reset();
        print_count(board, result, {{"shard", shard}, {"plan", result.plan, json_only}},
                    is_range() && format == "plain" ? "bfile" : format);
        if (shard && result.ledger && result.ledger->is_finished()) {
            log_info(fmt::format("shard {} is finished; merge adds up the ledgers", *shard));
        } else if (!result.total) {
            const std::string text = (shard ? "shard " + *shard : "the count") + " is unfinished";
            if (!result.ledger) return report_unfinished(text);
            return report_unfinished(
                fmt::format("{}, with {} of {} in {}; the same command resumes it", text,
                            result.ledger->units_done, counted(result.ledger->units, "unit"),
                            counting.ledger.string()));
        }
        (is_range() ? log_detail : log_summary)(describe_count(result));
        return ExitCode::done;
    }
};

}  // namespace

Command count_command(Counter counter) {
    const auto state = std::make_shared<CountCommand>();
    state->counter = std::move(counter);
    return make_command(
        "count", "Count the solutions",
        {"nqueens count 17", "nqueens count 4..16 --format csv",
         "nqueens count 18 --method backtrack --threads 4",
         "nqueens count 12 --queen 0,3 --block 5,5", "nqueens count 22 --ledger 22.ledger",
         "nqueens count 24 --shard 3/64 --ledger q24/3-of-64.ledger"},
        state);
}

}  // namespace nqueens::app
