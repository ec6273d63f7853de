#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>

#include "cli/options.hpp"

namespace nqueens::app {

[[nodiscard]] std::string man_page(const Program& program);
[[nodiscard]] std::string bash_completion(const Program& program);
[[nodiscard]] std::string zsh_completion(const Program& program);

/// `text` with every `from` replaced.
[[nodiscard]] inline std::string replaced(const std::string& text, char from, const char* to) {
    return fmt::to_string(fmt::join(split_at(from, text), to));
}

}  // namespace nqueens::app
