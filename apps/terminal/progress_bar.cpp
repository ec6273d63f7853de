#include "terminal/progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "terminal/log.hpp"
#include "terminal/output.hpp"
#include "terminal/words.hpp"

namespace nqueens::app {
namespace {

bool errors_can_show_a_bar() {
    return terminal_width(STDERR_FILENO) > 0 && environment("TERM") != "dumb";
}

}  // namespace

void warn_of_days(double seconds) {
    static std::atomic_flag has_warned;
    if (seconds <= 24 * 3600 || has_warned.test_and_set()) return;
    log_warning("this will take more than a day, roughly " + describe_seconds(seconds) +
                "; a count is timed by --estimate, and can stop and resume with --ledger FILE");
}

void ProgressBar::time_if_forced() {
    if (forced == true && !errors_can_show_a_bar()) time_standard_error();
}

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)),
      next_drawing_(forced ? 0 : 0.5),
      next_line_(has_timed_log() && forced != false ? 0 : INFINITY) {
    if (!errors_can_show_a_bar() || !forced.value_or(log_level() != LogLevel::quiet))
        next_drawing_ = INFINITY;
}

ProgressBar::~ProgressBar() { show_status(""); }

void ProgressBar::note(const std::string& text) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    show(elapsed.count(), ":", text);
}

void ProgressBar::update(const Progress& progress) {
    constexpr std::size_t width = 24;
    if (progress.elapsed_seconds >= 1) warn_of_days(progress.seconds_left.value_or(0));
    if (progress.elapsed_seconds < std::min(next_drawing_, next_line_)) return;
    const double fraction = std::clamp(progress.fraction, 0.0, 1.0);
    const std::string filled(static_cast<std::size_t>(fraction * width), '#');
    show(progress.elapsed_seconds, fmt::format(" [{:-<{}}]", filled, width),
         describe_progress(progress));
}

void ProgressBar::show(double seconds, const std::string& bar, const std::string& text) {
    if (seconds >= next_drawing_) {
        next_drawing_ = seconds + 0.09;
        // A line that wraps cannot be erased.
        show_status((label_ + bar + " " + text).substr(0, terminal_width(STDERR_FILENO) - 1));
    }
    if (seconds >= next_line_) {
        // The log of a job that runs for days stays short.
        next_line_ = seconds + std::clamp(seconds / 4, 2.0, 600.0);
        log_timed(label_ + ": " + text);
    }
}

}  // namespace nqueens::app
