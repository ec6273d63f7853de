#include "nqueens/merge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

#include "commands.hpp"
#include "common/count_command.hpp"
#include "common/count_printer.hpp"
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
    std::vector<std::filesystem::path> paths;
    MergeOptions merge;
    std::string format;
};

Record merge_record(const MergeResult& result) {
    Record record = count_record(result.board, result.count);
    record.text("plan", result.plan)
        .number("ledgers", result.ledgers)
        .number("units", result.units)
        .number("units_done", result.units_done)
        .number("duplicates", result.duplicates)
        .number("audited", result.audited)
        .real("cpu_seconds", result.cpu_seconds);
    if (result.count.total) return record;
    record.real("fraction", result.fraction);
    if (result.expected_cpu_seconds)
        record.real("expected_cpu_seconds", *result.expected_cpu_seconds);
    std::vector<std::string> shards;
    shards.reserve(result.missing_shards.size());
    for (const Shard shard : result.missing_shards) shards.push_back('"' + to_string(shard) + '"');
    return record.nested("missing_shards", fmt::format("[{}]", fmt::join(shards, ",")));
}

/// "1/16, 4/16 to 15/16": a long run of neighbours is named by its ends.
std::string list_shards(const std::vector<Shard>& shards) {
    constexpr std::size_t longest_in_full = 8;
    std::vector<std::string> items;
    for (std::size_t first = 0, end = 0; first < shards.size(); first = end) {
        const auto continues = [&](std::size_t i) {
            return shards[i] == Shard{shards[first].index + (i - first), shards[first].count};
        };
        while (end < shards.size() && continues(end)) ++end;
        if (end - first > longest_in_full) {
            items.push_back(to_string(shards[first]) + " to " + to_string(shards[end - 1]));
        } else {
            for (std::size_t i = first; i < end; ++i) items.push_back(to_string(shards[i]));
        }
    }
    return fmt::format("{}", fmt::join(items, ", "));
}

std::string describe_unfinished(const MergeResult& result) {
    // Rounded down, and never to 100, so that it cannot be taken for finished.
    const double percent = std::min(std::floor(result.fraction * 1000), 999.0) / 10;
    std::string text = fmt::format("the count is unfinished: {:.1f}% is done ({} of {})", percent,
                                   result.units_done, counted(result.units, "unit"));
    if (result.expected_cpu_seconds) {
        text +=
            fmt::format(", in {} of CPU time out of about {}", describe_seconds(result.cpu_seconds),
                        describe_seconds(*result.expected_cpu_seconds));
    }
    const std::vector<Shard>& missing = result.missing_shards;
    if (missing == std::vector{Shard()}) return text + "; run the count again";
    return text + fmt::format("; run shard{} {} again", missing.size() == 1 ? "" : "s",
                              list_shards(missing));
}

std::optional<MergeResult> merge_with_bar(const Arguments& arguments, const std::stop_token& stop) {
    ProgressBar bar("Audit");
    MergeOptions options = arguments.merge;
    options.threads = threads_or_environment(options.threads);
    options.on_progress = [&bar](const Progress& progress) { bar.update(progress); };
    options.on_warning = log_warning;
    options.stop = stop;
    return merge(arguments.paths, options);
}

ExitCode run(const Arguments& arguments) {
    if (arguments.paths.empty()) refuse("which ledgers? Name them, or their folder");
    const Interruption interruption;
    const std::optional<MergeResult> result = merge_with_bar(arguments, interruption.token());
    if (!result) return interruption.report_unfinished("the merge is unfinished");

    CountPrinter(arguments.format, false)
        .print_result(result->board.size(), result->count, merge_record(*result));
    if (const Board& board = result->board; !board.is_empty()) {
        log_info(fmt::format("the board has {} and {} given",
                             counted(board.queens().size(), "queen"),
                             counted(board.blocks().size(), "block")));
    }
    if (arguments.merge.audit > 0) {
        log_info(fmt::format("audit: {} recomputed, none wrong", counted(result->audited, "unit")));
    }
    if (!result->count.total) {
        log_error(describe_unfinished(*result));
        return ExitCode::unfinished;
    }
    (output_is_terminal() ? log_info : log_detail)(fmt::format(
        "{}, {} in {}, {}, {} of CPU time", result->plan, counted(result->units, "unit"),
        counted(result->ledgers, "ledger"), counted(result->duplicates, "equal duplicate"),
        describe_seconds(result->cpu_seconds)));
    return ExitCode::done;
}

}  // namespace

Command merge_command() {
    const auto arguments = std::make_shared<Arguments>();
    MergeOptions& merge = arguments->merge;
    const Options options{
        {"PATH",
         "PATH",
         "Ledgers, or folders of *.ledger files",
         [arguments](const std::string& text) {
             if (text.empty()) refuse("the name is empty");
             arguments->paths.emplace_back(text);
         },
         {},
         true},
        {"--audit", "K", "Recompute K random units, and exit 4 if one differs",
         [&merge](const std::string& text) {
             merge.audit = parse_number(text, 0, std::numeric_limits<std::int64_t>::max());
         }},
        flag("--unique", "Count up to rotation and reflection", merge.unique),
        skip_damaged_option(merge.skip_damaged),
        format_option(arguments->format, count_formats()),
        kernel_option(merge.kernel),
        threads_option(merge.threads),
        max_memory_option(merge.max_memory_bytes),
    };
    return {"merge",
            "Add up the ledgers of a count's shards",
            {
                "nqueens merge q24",
                "nqueens merge a.ledger b.ledger --audit 100",
                "nqueens merge q24 --format json | jq -r '.missing_shards[]?'",
            },
            options,
            [arguments] { return run(*arguments); }};
}

}  // namespace nqueens::app
