#pragma once

#include <string>

#include "common/command.hpp"

namespace nqueens::app {

[[nodiscard]] std::string man_page(const Program& program);
[[nodiscard]] std::string bash_completion(const Program& program);
[[nodiscard]] std::string zsh_completion(const Program& program);

/// `text` with every `from` replaced.
[[nodiscard]] inline std::string replaced(const std::string& text, char from,
                                          const std::string& to) {
    std::string result;
    for (const char c : text) result += c == from ? to : std::string(1, c);
    return result;
}

}  // namespace nqueens::app
