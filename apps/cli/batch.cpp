#include "cli/batch.hpp"

#include <chrono>
#include <utility>

#include "cli/interruption.hpp"
#include "cli/options.hpp"
#include "terminal/log.hpp"
#include "terminal/output.hpp"
#include "terminal/words.hpp"

namespace nqueens::app {

Options Batch::options() {
    const auto take = [this](const std::string& text) {
        limits.seconds_each = parse_seconds(text);
    };
    limits.on_warning = log_warning;
    return {output_option("--results",
                          "Keep each finished board's record here; the same command resumes",
                          Option::Use::record, limits.results),
            flag("--batch", "Print as for several boards, even if there is one", is_forced),
            {"--time-limit-each", "TIME",
             "Give up on a board after this long, and go on to the next", take, "1s 90s 10m"}};
}

bool Batch::has_several() {
    // A line that is no board makes no batch, and may have been meant to constrain the one board.
    std::vector<std::optional<BoardEntry>> ahead;
    std::optional<Error> stray;
    for (int found = 0; found < 2 && ahead.size() < 100 && ahead.emplace_back(boards());) {
        const std::optional<Error>& error = ahead.back()->error;
        const bool is_stray = error && error->reason() == Reason::unclear_text;
        if (is_stray && !stray) stray = error;
        found += ahead.back()->name != ahead.front()->name ? 2 : is_stray ? 0 : 1;
    }
    if (stray && !ahead.back()) throw Error(*stray);
    boards = [ahead, rest = std::move(boards), taken = std::size_t{0}]() mutable {
        return taken < ahead.size() ? ahead[taken++] : rest();
    };
    has_id = ahead.front() && ahead.front()->id != BoardId();
    return ahead.back().has_value();
}

ExitCode Batch::run(const std::function<Ending()>& work,
                    const std::function<void(const BoardEntry&)>& on_unreached) {
    bar_.emplace("Batch");
    bool has_all = false;
    watch_for_closed_pipe(true);
    try {
        has_all = work() == Ending::exhausted;
        // A stream may have no end, and the run must end within a second.
        using Clock = std::chrono::steady_clock;
        for (const auto last = Clock::now() + std::chrono::milliseconds(250);
             !has_all && Clock::now() < last;) {
            const std::optional<BoardEntry> entry = boards();
            has_all = !entry;
            if (entry) on_unreached(*entry);
        }
    } catch (const Interrupted&) {
        has_all = false;
    }
    watch_for_closed_pipe(false);
    bar_.reset();

    const std::string score =
        fmt::format("{}: {} done, {} stopped, {}", counted(noted_, "board"),
                    noted_ - stopped_ - errors_, stopped_, counted(errors_, "error")) +
        (recalled_ > 0 ? fmt::format("; {} from the results file", recalled_) : "");
    if (!has_all || (stopped_ > 0 && watch_for_stop().stop_requested())) {
        report_unfinished(score + (has_all ? "" : "; the rest of the input has no records"));
    } else {
        (stopped_ + errors_ > 0 ? log_error : log_summary)(score);
    }
    if (errors_ > 0) return ExitCode::bad_usage;
    return !has_all || stopped_ > 0 ? ExitCode::unfinished : ExitCode::done;
}

std::string Batch::note(const BoardEntry& entry, bool is_done) {
    // On a terminal the records themselves show the progress, and would run into the bar.
    bar_->note(counted(++noted_, "board") + " so far");
    if (output_is_terminal()) show_status("");
    if (!entry.error) {
        recalled_ += entry.is_recalled ? 1 : 0;
        stopped_ += is_done ? 0 : 1;
        return is_done ? "done" : "stopped";
    }
    ++errors_;
    const std::string message = describe_error(*entry.error);
    const bool names_file = entry.line == 0 || message.starts_with(entry.name + ":");
    log_error(names_file ? message : entry.source() + ": " + message);
    return "error";
}

ExitCode Batch::report_stop(const std::string& consequence) const {
    if (watch_for_stop().stop_requested()) return report_unfinished(consequence);
    log_error(fmt::format("stopped at the time limit of {} for each board; {}",
                          describe_seconds(limits.seconds_each.value_or(0)), consequence));
    return ExitCode::unfinished;
}

void Batch::show_progress(const Progress& progress) {
    if (progress.elapsed_seconds >= 1) warn_of_days(progress.seconds_left.value_or(0));
    bar_->note(fmt::format("board {} is at {}", noted_ + 1, describe_progress(progress)));
}

Record batch_record(const BoardEntry& entry, const std::string& status, const Record& fields) {
    return Record{{"source", entry.source()}, {"status", status}, {"id", entry.id}} +
           (entry.error ? Record{{"error", describe_error(*entry.error)}}
                        : fields + Record{{"form", entry.form}});
}

}  // namespace nqueens::app
