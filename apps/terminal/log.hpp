#pragma once

// Everything that is not a result goes through here, to standard error, as one line each.

#include <string_view>

namespace nqueens::app {

enum class LogLevel { quiet, normal, verbose };

void set_log_level(LogLevel level);
[[nodiscard]] LogLevel log_level();

void log_error(std::string_view message);
void log_warning(std::string_view message);
void log_info(std::string_view message);
/// Shown only with --verbose.
void log_detail(std::string_view message);
/// What a person at a terminal likes to be told after the result, and a script only with --verbose.
void log_summary(std::string_view message);

}  // namespace nqueens::app
