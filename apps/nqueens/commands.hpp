#pragma once

#include "common/command.hpp"
#include "common/count_command.hpp"

namespace nqueens::app {

[[nodiscard]] Command count_command();
[[nodiscard]] Command list_command();
[[nodiscard]] Command solve_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command trace_command();
[[nodiscard]] Command merge_command();
[[nodiscard]] Command info_command();

}  // namespace nqueens::app
