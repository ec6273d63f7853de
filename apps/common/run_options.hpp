#pragma once

// Options that several commands share.

#include <optional>

#include "common/command.hpp"
#include "nqueens/count.hpp"

namespace nqueens::app {

[[nodiscard]] Option threads_option(std::optional<int>& threads);

/// `given`, or else NQUEENS_THREADS, or else nothing, which leaves the choice to the library.
[[nodiscard]] std::optional<int> threads_or_environment(std::optional<int> given);

[[nodiscard]] Option time_limit_option(std::optional<double>& seconds);

/// --format. The first of `formats` is the default, and is stored at once.
[[nodiscard]] Option format_option(std::string& format, std::vector<std::string> formats);

[[nodiscard]] Option kernel_option(std::string& kernel);

/// --method and --kernel.
[[nodiscard]] Options method_options(CountOptions& options);

}  // namespace nqueens::app
