#pragma once

#include "common/command.hpp"

namespace nqueens::app {

[[nodiscard]] Command count_command();
[[nodiscard]] Command info_command();

}  // namespace nqueens::app
