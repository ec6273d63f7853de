#pragma once

#include "common/command.hpp"
#include "common/count_command.hpp"

namespace nqueens::app {

[[nodiscard]] Command merge_command();
[[nodiscard]] Command info_command();

}  // namespace nqueens::app
