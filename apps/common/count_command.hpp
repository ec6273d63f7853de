#pragma once

// The count command, which nqueens and nqueens-mpi share.

#include <functional>
#include <string>

#include "common/command.hpp"
#include "nqueens/count.hpp"

namespace nqueens::app {

using Counter = std::function<CountResult(const Board&, const CountOptions&)>;

/// Counts each board by calling `counter`.
[[nodiscard]] Command count_command(Counter counter);

/// Counts in this process.
[[nodiscard]] Command count_command();

// Options that merge takes too.
[[nodiscard]] Option max_memory_option(std::optional<std::uint64_t>& bytes);
[[nodiscard]] Option skip_damaged_option(bool& skip);

}  // namespace nqueens::app
