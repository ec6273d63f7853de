#pragma once

// The first and the last line of a timed log.

#include <optional>
#include <string>

#include "cli/command.hpp"
#include "nqueens/count.hpp"

namespace nqueens::app {

/// From --log-file.
inline std::filesystem::path log_path;

/// Opens the logs that the options asked for.
void open_logs(const Words& arguments);

/// Says where and how the run starts, so that its results can be traced to a machine.
void log_start(const CountStart& start, std::optional<Shard> shard);
/// The same for a run that is not one count, unless a start has been logged.
void log_start();

void log_end(const std::string& how);

}  // namespace nqueens::app
