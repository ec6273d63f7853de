#pragma once

#include "common/command.hpp"

namespace nqueens::app {

[[nodiscard]] Command list_command();
[[nodiscard]] Command solve_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command trace_command();
[[nodiscard]] Command merge_command();
[[nodiscard]] Command bench_command();
[[nodiscard]] Command selftest_command();
[[nodiscard]] Command info_command();

[[nodiscard]] Program nqueens_program();

}  // namespace nqueens::app
