#pragma once

#include "common/command.hpp"

namespace nqueens::app {

/// Hands the arguments to the options of the command that they name, and gives that command.
/// Gives null after printing the help or the version. Throws Error for bad usage.
[[nodiscard]] const Command* parse_command_line(const Program& program,
                                                std::vector<std::string> arguments);

}  // namespace nqueens::app
