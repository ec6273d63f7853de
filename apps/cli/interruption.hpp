#pragma once

// What ends a run early: SIGINT, SIGTERM, the time limit, or a reader that has gone.

#include <stop_token>
#include <string>

#include "cli/command.hpp"

namespace nqueens::app {

/// --time-limit, which counts from `watch_for_stop`.
[[nodiscard]] Option time_limit_option();

/// From now on, a signal or the time limit requests a stop through this token. If a signalled run
/// has not wound up within a second, the signal ends it after all.
[[nodiscard]] std::stop_token watch_for_stop();

/// While `on`, a pipe's reader going away ends the watched process at once. A write would notice
/// too, but a search may have nothing to write for hours.
void watch_for_closed_pipe(bool on);

/// Says why the run stopped, followed by `consequence`, and gives the exit code for that.
[[nodiscard]] ExitCode report_unfinished(const std::string& consequence);

/// Ends the process by the signal that was caught, if any, as shells and schedulers expect.
void stop_watching();

}  // namespace nqueens::app
