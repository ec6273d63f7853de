#include "cli/batch.hpp"

#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "cli/interruption.hpp"
#include "cli/options.hpp"
#include "cli/run_log.hpp"
#include "terminal/log.hpp"
#include "terminal/output.hpp"
#include "terminal/waiting.hpp"
#include "terminal/words.hpp"

namespace nqueens::app {

Options Batch::options() {
    const auto take = [this](const std::string& text) {
        limits.seconds_each = parse_seconds(text);
    };
    return {flag("--batch", "Print as for several boards, even if there is one", is_forced),
            {"--time-limit-each", "TIME",
             "Give up on a board after this long, and go on to the next", take, "1s 90s 10m"}};
}

void Batch::open(const BoardOptions& given, int most_if_empty) {
    given_ = &given;
    most_if_empty_ = most_if_empty;
}

bool Batch::has_several() {
    if (given_->files.size() > 1) return true;
    while (read_ahead_.size() < 2) {
        std::optional<BoardEntry> entry = read_entry();
        if (!entry) break;
        read_ahead_.push_back(std::move(*entry));
    }
    return read_ahead_.size() > 1;
}

Board Batch::only_board() {
    BoardEntry entry = next().value();
    if (entry.error) throw Error(*entry.error);
    return std::move(entry.board);
}

std::optional<BoardEntry> Batch::next() {
    if (read_ahead_.empty()) return read_entry();
    BoardEntry entry = std::move(read_ahead_.front());
    read_ahead_.pop_front();
    return entry;
}

std::optional<BoardEntry> Batch::read_entry() {
    std::optional<BoardEntry> entry;
    try {
        while (!(entry = reader_ ? reader_() : std::nullopt)) {
            reader_ = nullptr;
            if (files_opened_ == given_->files.size()) return std::nullopt;
            entry.emplace().name = given_->files[files_opened_++];
            input_.emplace(entry->name, given_->reading);
            reader_ = read_each(input_->stream(), input_->reading());
        }
        if (entry->error) return entry;
        if (log_level() == LogLevel::verbose)
            log_detail(fmt::format("{}: read as {}", source_of(*entry), to_string(*entry->form)));
        given_->complete(entry->board, source_of(*entry), most_if_empty_);
    } catch (const Error& error) {
        if (!entry) throw;
        entry->error = error;
    }
    return entry;
}

ExitCode Batch::run(const std::function<Ending(const NextBoard&)>& work,
                    const std::function<void(const BoardEntry&)>& on_unreached) {
    log_start();
    given_->check_squares();
    bar_.emplace("Batch");
    watch_for_closed_pipe(true);
    bool has_all = false;
    try {
        has_all = work([this] { return next(); }) == Ending::exhausted;
        // A stream may have no end, and the run must end within a second.
        using Clock = std::chrono::steady_clock;
        for (const auto last = Clock::now() + std::chrono::milliseconds(250);
             !has_all && Clock::now() < last;) {
            const std::optional<BoardEntry> entry = next();
            has_all = !entry;
            if (entry) on_unreached(*entry);
        }
    } catch (const Interrupted&) {
        has_all = false;
    }
    watch_for_closed_pipe(false);
    bar_.reset();

    const std::string score =
        fmt::format("{}: {} done, {} stopped, {}", counted(done_ + stopped_ + errors_, "board"),
                    done_, stopped_, counted(errors_, "error"));
    const bool is_cut_off = !has_all || (stopped_ > 0 && is_hurried());
    if (is_cut_off) {
        static_cast<void>(
            report_unfinished(score + (has_all ? "" : "; the rest of the input has no records")));
    } else {
        (stopped_ + errors_ > 0 ? log_error : log_summary)(score);
    }
    if (errors_ > 0) return ExitCode::bad_usage;
    return is_cut_off || stopped_ > 0 ? ExitCode::unfinished : ExitCode::done;
}

std::string Batch::note(const BoardEntry& entry, bool is_done) {
    ++(entry.error ? errors_ : is_done ? done_ : stopped_);
    if (entry.error) {
        const std::string message = describe_error(*entry.error);
        const bool names_file = entry.line == 0 || message.starts_with(entry.name + ":");
        log_error(names_file ? message : source_of(entry) + ": " + message);
    }
    // On a terminal the records themselves show the progress, and would run into the bar.
    bar_->note(counted(done_ + stopped_ + errors_, "board") + " so far");
    if (output_is_terminal()) show_status("");
    return entry.error ? "error" : is_done ? "done" : "stopped";
}

ExitCode Batch::report_given_up(const std::string& consequence) const {
    log_error(fmt::format("stopped at the time limit of {} for each board; {}",
                          describe_seconds(limits.seconds_each.value_or(0)), consequence));
    return ExitCode::unfinished;
}

void Batch::show_progress(const Progress& progress) {
    bar_->note(fmt::format("board {} is at {}", done_ + stopped_ + errors_ + 1,
                           describe_progress(progress)));
}

std::string source_of(const BoardEntry& entry) {
    return entry.line == 0 ? entry.name : fmt::format("{}:{}", entry.name, entry.line);
}

Record batch_record(const BoardEntry& entry, const std::string& status, const Record& fields) {
    return Record{{"source", source_of(entry)}, {"status", status}} +
           (entry.error ? Record{{"error", describe_error(*entry.error)}}
                        : fields + Record{{"form", entry.form}});
}

}  // namespace nqueens::app
