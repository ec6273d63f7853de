#pragma once

// Everything that is not a result goes through here, as one line each: to standard error, and to
// the log file if there is one. A "timed" log is one for a run that nobody watches. Each of its
// lines has the time, and it is also told how the run starts, goes on and ends.

#include <string>
#include <string_view>

#include "nqueens/count.hpp"

namespace nqueens::app {

enum class LogLevel { quiet, normal, verbose };

/// For standard error. The log file takes every line.
void set_log_level(LogLevel level);
[[nodiscard]] LogLevel log_level();

void log_error(std::string_view message);
void log_warning(std::string_view message);
void log_info(std::string_view message);
/// Shown only with --verbose, and in a timed log.
void log_detail(std::string_view message);
/// What a person at a terminal likes to be told after the result. Elsewhere it is a detail.
void log_summary(std::string_view message);

/// Makes standard error a timed log.
void time_standard_error();
/// Appends a timed log to this file too. Throws Error if it cannot be opened.
void open_log_file(const std::string& path);
[[nodiscard]] bool has_timed_log();
/// A line for the timed logs alone. A reader that is behind misses it, rather than hold up the
/// work.
void log_timed(std::string_view message);

/// The command line, for the first line of a timed log.
inline std::string arguments_as_typed;
/// Says where and how the run starts, so that its results can be traced to a machine.
void log_start(const CountStart& start, std::optional<Shard> shard);
/// The same for a run that is not one count, unless a start has been logged.
void log_start();
void log_end(const std::string& how);

/// Once the run is to stop, a log whose reader is behind is waited for only a moment.
void hurry_logs();

/// Replaces the line at the foot of the terminal, which the next message or an empty `line` erases.
void show_status(std::string_view line);

}  // namespace nqueens::app
