#include <utility>

#include "by_square_printer.hpp"
#include "cli/batch.hpp"
#include "cli/run_log.hpp"
#include "commands.hpp"
#include "count_printer.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::app {
namespace {

Shard parse_shard_option(const std::string& text) {
    if (const std::optional<Shard> shard = parse_shard(text)) return *shard;
    refuse("'{}' is not I/K with 0 <= I < K <= {}; the first of four is 0/4", text, max_shards);
}

struct CountCommand {
    Counter counter;
    BoardOptions given;
    Batch batch;
    CountOptions counting;
    std::string format;
    bool only_estimate = false;
    bool by_square = false;

    Options options() {
        const auto take_ledger = [this](const std::string& text) {
            if (text == "-") refuse("a ledger is a file; give its name");
            counting.ledger = parse_name(text);
        };
        const auto take_shard = [this](const std::string& text) {
            counting.shard = parse_shard_option(text);
        };
        const Options own{
            threads_option(counting.threads),
            format_option(format, {"plain", "json", "csv", "bfile", "svg"}),
            flag("--by-square", "Count the solutions through each square", by_square)
                .not_with({"--estimate", "--batch", "--time-limit-each"}),
            time_limit_option(),
            flag("--unique", "Count up to rotation and reflection", counting.unique),
            symmetric_option(counting.symmetric)
                .not_with(
                    {"--method", "--plan", "--verify", "--ledger", "--shard", "--skip-damaged"}),
            flag("--verify", "Count with two methods, and exit 4 if they differ", counting.verify),
            flag("--estimate", "Time a sample and print what the count would take", only_estimate)
                .not_with({"--time-limit-each"}),
            max_memory_option(counting.max_memory_bytes),
            {"--ledger", "FILE", "Record finished units here; the same command resumes",
             take_ledger},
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
        if (only_estimate && format == "bfile") {
            refuse("--estimate counts nothing, so it cannot go with --format bfile");
        }
        if (format == "svg" && !by_square) refuse("--format svg is a heat map; add --by-square");
        if (by_square && counter) refuse("--by-square runs in one process; use nqueens");
        counting.on_warning = log_warning;
        counting.threads = threads_or_environment(counting.threads);
        counting.stop = watch_for_stop();
        batch.open(given, largest_empty());
        const bool is_batch = !given.files.empty() && (batch.is_forced || batch.has_several());
        if (by_square && (is_batch || has_size_list()))
            refuse("--by-square takes one board, not several");
        if (is_batch) return count_files();

        const std::vector<Board> boards = boards_to_count();
        if (by_square) {
            log_start();
            return run_by_square(boards.front(), counting, format, given.reading.base);
        }
        return only_estimate ? estimate_boards(boards) : count_boards(boards);
    }

    [[nodiscard]] int largest_empty() const {
        return counting.symmetric == Symmetry::identity ? max_count_size : max_search_size;
    }

    [[nodiscard]] bool has_size_list() const {
        return given.sizes.size() > 1 ||
               (!given.sizes.empty() && (given.sizes[0].find("..") != std::string::npos ||
                                         given.sizes[0].find(',') != std::string::npos));
    }

    std::vector<Board> boards_to_count() {
        if (!given.files.empty()) return {batch.only_board()};
        if (!has_size_list()) return {given.board(largest_empty())};
        if (given.is_constrained()) {
            refuse(
                "a range or a list of sizes counts empty boards; give one N with --queen or "
                "--block");
        }
        if (!counting.ledger.empty())
            refuse("--ledger takes one board, not a range or a list of sizes");
        std::vector<Board> boards;
        for (const std::string& item : split_at(',', fmt::to_string(fmt::join(given.sizes, ",")))) {
            for (const int n : parse_sizes(item, largest_empty())) boards.emplace_back(n);
        }
        return boards;
    }

    [[nodiscard]] ExitCode estimate_boards(const std::vector<Board>& boards) const {
        log_start();
        for (const Board& board : boards) {
            const std::optional<Estimate> expected = estimate(board, counting);
            if (!expected) return report_unfinished("the estimate is unfinished");
            print_estimate(board.size(), *expected, counting, format);
        }
        return ExitCode::done;
    }

    /// One board, or a list of sizes: each in turn on all the threads, and any error ends the run.
    ExitCode count_boards(const std::vector<Board>& boards) {
        const bool is_list = has_size_list() || batch.is_forced;
        batch.limits.counter = [this](const Board& board, CountOptions own) {
            ProgressBar bar(fmt::format("N = {}{}", board.size(),
                                        own.shard ? ", shard " + to_string(*own.shard) : ""));
            own.on_progress = bar.updater();
            return counter ? counter(board, own) : count(board, own);
        };
        counting.on_start = [this](const CountStart& start) { log_start(start, counting.shard); };
        ExitCode code = ExitCode::done;
        std::size_t taken = 0;
        const auto next = [&]() -> std::optional<BoardEntry> {
            return taken < boards.size() ? std::optional(BoardEntry{boards[taken++]})
                                         : std::nullopt;
        };
        const auto on_result = [&](const BoardEntry& entry, const CountResult& result) {
            if (entry.error) throw Error(*entry.error);
            const Record more{{"shard", counting.shard ? to_string(*counting.shard) : Value()},
                              {"plan", result.plan, json_only},
                              symmetric_field(counting)};
            print_count(entry.board, result, more, is_list && format == "plain" ? "bfile" : format);
            if (counting.shard && result.ledger && result.ledger->is_finished()) {
                log_info("shard " + to_string(*counting.shard) +
                         " is finished; merge adds up the ledgers");
            } else if (!result.total) {
                code = report_stop(describe_unfinished_count(entry.board.size(), result, counting));
                return;
            }
            (is_list ? log_detail : log_summary)(describe_count(result));
        };
        count_each(next, on_result, counting, batch.limits);
        if (code != ExitCode::done || taken == boards.size()) return code;
        return report_unfinished("the list of sizes is unfinished");
    }

    [[nodiscard]] ExitCode report_stop(const std::string& consequence) const {
        return counting.stop.stop_requested() ? report_unfinished(consequence)
                                              : batch.report_given_up(consequence);
    }

    /// Every board of every file, each with its source and status.
    ExitCode count_files() {
        if (only_estimate) refuse("--estimate takes sizes or one board, not a batch of boards");
        if (format == "bfile")
            refuse("--format bfile has no place for a board's source; use plain, json or csv");
        if (!counting.ledger.empty() && batch.has_several())
            refuse("--ledger takes one board, and there are several");
        log_start({counting.plan.empty() ? "by board" : counting.plan,
                   counting.kernel.empty() ? available_kernels().front() : counting.kernel,
                   counting.threads.value_or(usable_cores()),
                   counting.max_memory_bytes.value_or(usable_memory_bytes() / 2)},
                  std::nullopt);
        batch.limits.counter = counter;
        counting.on_progress = [this](const Progress& progress) { batch.show_progress(progress); };
        const auto on_result = [this](const BoardEntry& entry, const CountResult& result) {
            // With a ledger there is no next board to go on to, and the exit code tells the cause.
            if (entry.error && !counting.ledger.empty()) throw Error(*entry.error);
            print_batch_count(entry, batch.note(entry, result.total.has_value()), result, counting,
                              format);
        };
        return batch.run(
            [&](const NextBoard& next) {
                return count_each(next, on_result, counting, batch.limits);
            },
            [&](const BoardEntry& entry) { on_result(entry, {}); });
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
