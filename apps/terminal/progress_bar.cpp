#include "terminal/progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <optional>
#include <utility>

#include "terminal/log.hpp"
#include "terminal/output.hpp"
#include "terminal/words.hpp"

namespace nqueens::app {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

std::optional<bool> forced;

}  // namespace

void ProgressBar::force(bool shown) { forced = shown; }

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)),
      on_terminal_(terminal_width(STDERR_FILENO) > 0 && !terminal_is_dumb()),
      enabled_(forced.value_or(on_terminal_ && log_level() != LogLevel::quiet)),
      next_seconds_(forced ? 0 : 0.5) {}

ProgressBar::~ProgressBar() {
    if (drawn_) std::fputs(erase_line, stderr);
}

void ProgressBar::advance(double fraction) {
    const double seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    if (fraction > 0) update({fraction, seconds, seconds * (1 - fraction) / fraction});
}

void ProgressBar::update(const Progress& progress) {
    constexpr std::size_t width = 24;
    if (!enabled_ || progress.elapsed_seconds < next_seconds_) return;
    const std::string filled(static_cast<std::size_t>(progress.fraction * width), '#');
    std::string line =
        fmt::format("{} [{:-<{}}] {:.1f}%", label_, filled, width, 100 * progress.fraction);
    if (progress.seconds_left) {
        line += fmt::format(", about {} left", describe_seconds(*progress.seconds_left));
    }
    if (on_terminal_) {
        // A line that wraps cannot be erased.
        line = erase_line + line.substr(0, terminal_width(STDERR_FILENO) - 1);
        drawn_ = true;
        next_seconds_ = progress.elapsed_seconds + 0.09;
    } else {
        // The log of a job that runs for days stays short.
        next_seconds_ =
            progress.elapsed_seconds + std::clamp(progress.elapsed_seconds / 4, 1.0, 600.0);
        line += '\n';
    }
    std::fputs(line.c_str(), stderr);
}

}  // namespace nqueens::app
