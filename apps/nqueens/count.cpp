#include <utility>

#include "cli/batch.hpp"
#include "commands.hpp"
#include "nqueens/by_square.hpp"

namespace nqueens::app {
namespace {

struct CountCommand {
    Counter counter;
    BoardOptions given;
    Batch batch;
    CountOptions counting;
    std::string format;
    bool only_estimate = false;
    bool by_square = false;

    Options options() {
        const auto take_shard = [this](const std::string& text) {
            counting.shard = parse_shard(text);
            if (counting.shard) return;
            refuse("'{}' is not I/K with 0 <= I < K <= {}; the first of four is 0/4", text,
                   max_shards);
        };
        const Options own{
            threads_option(counting.threads),
            format_option(format, {"plain", "json", "csv", "bfile", "svg"}),
            flag("--by-square", "Count the solutions through each square", by_square)
                .not_with({"--estimate", "--batch", "--time-limit-each", "--unique", "--symmetric",
                           "--ledger", "--shard", "--skip-damaged", "--results"}),
            time_limit_option(),
            flag("--unique", "Count up to rotation and reflection", counting.unique),
            symmetric_option(counting.symmetric)
                .not_with(
                    {"--method", "--plan", "--verify", "--ledger", "--shard", "--skip-damaged"}),
            flag("--verify", "Count with two methods, and exit 4 if they differ", counting.verify),
            flag("--estimate", "Time a sample and print what the count would take", only_estimate)
                .not_with({"--time-limit-each", "--results"}),
            max_memory_option(counting.max_memory_bytes),
            output_option("--ledger", "Record finished units here; the same command resumes",
                          Option::Use::record, counting.ledger),
            Option{"--shard", "I/K",
                   "Do share I of K, from 0; needs --ledger, and merge gives the total", take_shard,
                   "0/4"}
                .not_with({"--batch"}),
            flag("--skip-damaged", "Redo a ledger's damaged records", counting.skip_damaged)};
        return given.options("The board's size, or a list of sizes and ranges, such as 4..8,12",
                             true, true) +
               batch.options() + method_options(counting) + own;
    }

    ExitCode run() {
        if (format == "bfile" && (only_estimate || by_square)) {
            refuse("--format bfile cannot go with {}", by_square ? "--by-square" : "--estimate");
        }
        if (format == "svg" && !by_square) refuse("--format svg is a heat map; add --by-square");
        if (by_square && counter) refuse("--by-square runs in one process; use nqueens");
        counting.on_warning = log_warning;
        counting.threads = threads_or_environment(counting.threads);
        counting.stop = watch_for_stop();
        const bool is_full_count = counting.symmetric == Symmetry::identity;
        batch.boards = given.boards(is_full_count ? max_count_size : max_search_size);
        if ((by_square || !counting.ledger.empty()) && batch.has_several()) {
            refuse("{} takes one board, not several", by_square ? "--by-square" : "--ledger");
        }
        if (batch.is_of(given.files)) return count_batch();
        if ((counting.max_memory_bytes || counting.device != "cpu") && given.has_size_list()) {
            const NextBoard ahead = given.boards(max_search_size);
            while (const auto entry = ahead()) require_countable(entry->board, counting);
        }
        if (only_estimate) return estimate_each();
        return by_square ? count_squares(board_of(*batch.boards())) : count_in_turn();
    }

    /// The keys that end every record of this command.
    [[nodiscard]] Record closing_fields(const std::string& plan) const {
        const Value turn = counting.symmetric == Symmetry::half_turn ? "half" : "quarter";
        return {{"shard", counting.shard ? to_string(*counting.shard) : Value()},
                {"plan", plan},
                {"symmetric", counting.symmetric == Symmetry::identity ? Value() : turn}};
    }

    /// One board, or a list of sizes: each in turn on all the threads, and any error ends the run.
    /// `count_each` only keeps the time limit of each board here, and hands it to this counter.
    ExitCode count_in_turn() {
        const bool is_list = given.has_size_list() || batch.is_forced;
        batch.limits.counter = [this](const Board& board, CountOptions own) {
            ProgressBar bar(fmt::format("N = {}{}", board.size(),
                                        own.shard ? ", shard " + to_string(*own.shard) : ""));
            own.on_start = [this](const CountStart& start) { log_start(start, counting.shard); };
            own.on_progress = bar.updater();
            return counter ? counter(board, own) : count(board, own);
        };
        ExitCode code = ExitCode::done;
        const auto on_result = [&](const BoardEntry& entry, const CountResult& result) {
            print_count(board_of(entry), result,
                        closing_fields(result.plan) + Record{{"id", entry.id}},
                        is_list && format == "plain" ? "bfile" : format);
            if (counting.shard && result.ledger && result.ledger->is_finished()) {
                log_info("shard " + to_string(*counting.shard) +
                         " is finished; merge adds up the ledgers");
            } else if (!result.total) {
                code = batch.report_stop(
                    describe_unfinished_count(entry.board.size(), result, counting));
                return;
            }
            (is_list ? log_detail : log_summary)(describe_count(result));
        };
        count_each(batch.boards, on_result, counting, batch.limits);
        if (code != ExitCode::done || !batch.boards()) return code;
        return report_unfinished("the list of sizes is unfinished");
    }

    /// Every board of every file, each with its source and status.
    ExitCode count_batch() {
        if (only_estimate) refuse("--estimate takes sizes or one board, not a batch of boards");
        if (format == "bfile")
            refuse("--format bfile has no place for a board's source; use plain, json or csv");
        log_start();
        batch.limits.counter = counter;
        counting.on_start = [](const CountStart& start) { log_start(start, std::nullopt); };
        counting.on_progress = [this](const Progress& progress) { batch.show_progress(progress); };
        Words columns{"source", "status", "n", "count", "method", "kernel", "threads", "seconds"};
        if (counting.unique) columns.emplace_back("unique");
        if (counting.verify) columns.emplace_back("verified_by");
        columns = columns + Words{"error", "plan", "id", "device"};
        const auto on_result = [&](const BoardEntry& entry, const CountResult& result) {
            // With a ledger there is no next board to go on to, and the exit code tells the cause.
            if (entry.error && !counting.ledger.empty()) throw Error(*entry.error);
            if (entry.error && counting.device != "cpu" && entry.error->code() == ErrorCode::system)
                throw Error(*entry.error);
            const std::string status = batch.note(entry, result.total.has_value());
            if (format == "plain") {
                print((result.total ? answer_of(result) : status) + " " +
                      printable(entry.source()) + "\n");
            } else {
                // A board that was never begun has no plan, and nothing else to tell.
                const Record fields =
                    result.plan.empty() && !result.total
                        ? Record{{"n", entry.board.size()}}
                        : count_record(entry.board, result, closing_fields(result.plan));
                print_record(batch_record(entry, status, fields), format, columns);
            }
            flush_output();
        };
        return batch.run(
            [&] { return count_each(batch.boards, on_result, counting, batch.limits); },
            [&](const BoardEntry& entry) { on_result(entry, {}); });
    }

    [[nodiscard]] ExitCode estimate_each() const {
        log_start();
        while (const std::optional<BoardEntry> entry = batch.boards()) {
            const std::optional<Estimate> expected = estimate(board_of(*entry), counting);
            if (!expected) return report_unfinished("the estimate is unfinished");
            print_estimate(entry->board.size(), *expected, closing_fields(expected->plan), format);
        }
        return ExitCode::done;
    }

    ExitCode count_squares(const Board& board) {
        log_start();
        std::optional<ProgressBar> bar(fmt::format("N = {}, by square", board.size()));
        counting.on_progress = bar->updater();
        const BySquareResult result = count_by_square(board, counting);
        bar.reset();
        if (format == "json") {
            const Field squares{"by_square", result.count.total ? result.by_square : Value()};
            print_count(board, result.count, {{"plan", result.count.plan}, squares}, format);
        }
        if (!result.count.total) return report_unfinished("the count by square is unfinished");
        const int n = board.size();
        const int base = given.base();
        for (int i = 0; format == "csv" && i < n * n; ++i) {
            print_record({{"n", n},
                          {"row", i / n + base},
                          {"column", i % n + base},
                          {"count", result.by_square[i / n][i % n]}},
                         format);
        }
        // A terminal gets the numbers of the rows and columns too, and a script the bare table.
        if (format == "plain")
            print(draw_table(result, output_is_terminal() ? std::optional(base) : std::nullopt));
        if (format == "svg") print(draw_heat_map(board, result, base));
        flush_output();
        log_summary(fmt::format("every row and column adds up to {}; {}", answer_of(result.count),
                                describe_count(result.count)));
        return ExitCode::done;
    }
};

}  // namespace

Command count_command(Counter counter) {
    const auto state = std::make_shared<CountCommand>();
    state->counter = std::move(counter);
    return make_command(
        "count", "Count the solutions",
        {"nqueens count 17", "nqueens count 4..8,12 16 --format csv",
         "nqueens count --board boards/*.txt --time-limit-each 10s",
         "nqueens count 18 --method backtrack --threads 4",
         "nqueens count 12 --queen 0,3 --block 5,5", "nqueens count 22 --ledger 22.ledger",
         "nqueens count 24 --shard 3/64 --ledger q24/3-of-64.ledger"},
        state);
}

}  // namespace nqueens::app
