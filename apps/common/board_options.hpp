#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/command.hpp"
#include "nqueens/board.hpp"

namespace nqueens::app {

/// The board that a command works on, as the command line gives it.
class BoardOptions {
  public:
    /// The positional N, described by `size_help`, then --queen, --block and --base.
    [[nodiscard]] Options options(const std::string& size_help);

    /// N as typed, if it was.
    [[nodiscard]] const std::optional<std::string>& size_text() const { return size_text_; }

    /// Whether anything but a size was given.
    [[nodiscard]] bool is_constrained() const { return !queens_.empty() || !blocks_.empty(); }

    /// Throws Error if there is no board, or if an empty one has more than `most_if_empty` rows.
    [[nodiscard]] Board board(int most_if_empty) const;

  private:
    std::optional<std::string> size_text_;
    std::vector<std::string> queens_;
    std::vector<std::string> blocks_;
    int base_ = 0;
};

}  // namespace nqueens::app
