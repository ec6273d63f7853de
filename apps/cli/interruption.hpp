#pragma once

// What ends a run early: a signal, the time limit, or a reader that has gone.

#include <stop_token>
#include <string>

#include "cli/command.hpp"

namespace nqueens::app {

/// --time-limit, which counts from the start of the command.
[[nodiscard]] Option time_limit_option();
[[nodiscard]] bool has_time_limit();

/// From now on, a signal or the time limit requests a stop through this token. A run that has not
/// wound up within a second, whatever holds it, is ended all the same.
std::stop_token watch_for_stop();

/// Thrown by a read that a stop has cut off. It is no Error, so no reader takes it for bad input.
struct Interrupted {};

/// While `on`, a pipe's reader going away ends the watched process at once. A write would notice
/// too, but a search may have nothing to write for hours.
void watch_for_closed_pipe(bool on);

/// Says why the run stopped, followed by `consequence`, and gives the exit code for that.
ExitCode report_unfinished(const std::string& consequence);

/// Whether a write has just failed for want of a reader, which calls for no message.
[[nodiscard]] bool output_was_closed();

/// Logs how the run ended. If a signal was caught, it then ends the process by that signal, as
/// shells and schedulers expect.
void stop_watching(ExitCode code);

}  // namespace nqueens::app
