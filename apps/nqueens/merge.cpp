#include "nqueens/merge.hpp"

#include <algorithm>
#include <cmath>

#include "commands.hpp"

namespace nqueens::app {
namespace {

Record merge_fields(const MergeResult& result) {
    Record record{{"plan", result.plan},
                  {"ledgers", result.ledgers},
                  {"units", result.units},
                  {"units_done", result.units_done},
                  {"duplicates", result.duplicates},
                  {"audited", result.audited},
                  {"cpu_seconds", result.cpu_seconds}};
    if (result.count.total) return record;
    Words shards;
    for (const Shard shard : result.missing_shards) shards.push_back(to_string(shard));
    return record + Record{{"fraction", result.fraction},
                           {"expected_cpu_seconds", result.expected_cpu_seconds},
                           {"missing_shards", shards}};
}

/// "1/16, 4/16 to 15/16": a long run of neighbours is named by its ends.
std::string list_shards(const std::vector<Shard>& shards) {
    const auto is_gap = [](Shard one, Shard next) {
        return next != Shard{one.index + 1, one.count};
    };
    Words items;
    for (auto first = shards.begin(); first != shards.end(); ++first) {
        items.push_back(to_string(*first));
        const auto last =
            std::min(std::adjacent_find(first, shards.end(), is_gap), shards.end() - 1);
        if (last - first >= 8) items.back() += " to " + to_string(*(first = last));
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

struct MergeCommand {
    std::vector<std::filesystem::path> paths;
    MergeOptions merging;
    std::string format;

    Options options() {
        const auto add = [this](const std::string& text) { paths.emplace_back(parse_name(text)); };
        return {
            Option{"PATH", "PATH", "Ledgers, or folders of *.ledger files", add}.repeated(),
            number_option("--audit", "K", "Recompute K random units, and exit 4 if one differs",
                          merging.audit, 0, INT64_MAX),
            flag("--unique", "Count up to rotation and reflection", merging.unique),
            flag("--skip-damaged", "Leave damaged records out, and go on", merging.skip_damaged),
            format_option(format, {"plain", "json", "csv", "bfile"}),
            time_limit_option(),
            kernel_option(merging.kernel),
            device_option(merging.device),
            threads_option(merging.threads),
            max_memory_option(merging.max_memory_bytes)};
    }

    ExitCode run() {
        if (paths.empty()) refuse("which ledgers? Name them, or their folder");
        std::optional<ProgressBar> bar("Audit");
        merging.threads = threads_or_environment(merging.threads);
        merging.on_progress = bar->updater();
        merging.on_warning = log_warning;
        merging.stop = watch_for_stop();
        const std::optional<MergeResult> result = merge(paths, merging);
        bar.reset();
        if (!result) return report_unfinished("the merge is unfinished");

        print_count(result->board, result->count, merge_fields(*result), format);
        if (const Board& board = result->board; !board.is_empty()) {
            log_info(fmt::format("the board has {} and {} given",
                                 counted(board.queens().size(), "queen"),
                                 counted(board.blocks().size(), "block")));
        }
        if (merging.audit > 0)
            log_info("audit: " + counted(result->audited, "unit") + " recomputed, none wrong");
        if (!result->count.total) {
            log_error(describe_unfinished(*result));
            return ExitCode::unfinished;
        }
        log_summary(fmt::format("{}, {} in {}, {}, {} of CPU time", result->plan,
                                counted(result->units, "unit"), counted(result->ledgers, "ledger"),
                                counted(result->duplicates, "equal duplicate"),
                                describe_seconds(result->cpu_seconds)));
        return ExitCode::done;
    }
};

}  // namespace

Command merge_command() {
    return make_command<MergeCommand>(
        "merge", "Add up the ledgers of a count's shards",
        {"nqueens merge q24", "nqueens merge a.ledger b.ledger --audit 100",
         "nqueens merge q24 --format json | jq -r '.missing_shards[]?'"});
}

}  // namespace nqueens::app
