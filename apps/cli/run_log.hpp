#pragma once

// The first and the last line of a timed log.

#include <optional>
#include <string>

#include "cli/command.hpp"
#include "nqueens/count.hpp"

namespace nqueens::app {

/// --log-file.
[[nodiscard]] Option log_file_option();

/// Opens the logs that the options asked for. Throws Error if the log file is a ledger, or one of
/// the other `files` that the command names.
void open_logs(const Words& arguments, const Words& files);

/// Says where and how the run starts, so that its results can be traced to a machine.
void log_start(const CountStart& start, std::optional<Shard> shard);
/// The same for a run that is not one count, unless a start has been logged.
void log_start();

void log_end(const std::string& how);

}  // namespace nqueens::app
