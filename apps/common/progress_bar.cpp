#include "common/progress_bar.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <utility>

#include "common/log.hpp"
#include "common/quantities.hpp"

namespace nqueens::app {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

std::optional<bool> forced;

bool errors_go_to_terminal() {
    const char* term = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

std::size_t terminal_width() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void ProgressBar::force(bool shown) { forced = shown; }

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)),
      on_terminal_(errors_go_to_terminal()),
      enabled_(forced.value_or(on_terminal_ && log_level() != LogLevel::quiet)),
      next_seconds_(forced ? 0 : 0.5) {}

ProgressBar::~ProgressBar() {
    if (drawn_) std::fputs(erase_line, stderr);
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
        line = erase_line + line.substr(0, terminal_width() - 1);
        drawn_ = true;
    } else {
        // The log of a job that runs for days stays short.
        next_seconds_ =
            progress.elapsed_seconds + std::clamp(progress.elapsed_seconds / 4, 1.0, 600.0);
        line += '\n';
    }
    std::fputs(line.c_str(), stderr);
}

}  // namespace nqueens::app
