#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/command.hpp"
#include "nqueens/board.hpp"

namespace nqueens::app {

/// --base.
[[nodiscard]] Option base_option(int& base);

/// The board that a command works on, as the command line gives it.
class BoardOptions {
  public:
    /// The positional N, described by `size_help`, then --board, --queen, --block and --base.
    [[nodiscard]] Options options(const std::string& size_help);

    /// N as typed, if it was.
    [[nodiscard]] const std::optional<std::string>& size_text() const { return size_text_; }

    /// Whether anything but a size was given.
    [[nodiscard]] bool is_constrained() const {
        return file_ || !queens_.empty() || !blocks_.empty();
    }

    [[nodiscard]] int base() const { return base_; }

    /// N as a number, which must have been given. Throws Error as `board` does.
    [[nodiscard]] int size(int most_if_empty) const;

    /// Throws Error if there is no board, or if an empty one has more than `most_if_empty` rows.
    /// It reads the file, which may be a pipe, so call it once.
    [[nodiscard]] Board board(int most_if_empty) const;

  private:
    [[nodiscard]] Board read_file(int most_if_empty) const;

    std::optional<std::string> size_text_;
    std::optional<std::string> file_;
    std::vector<std::string> queens_;
    std::vector<std::string> blocks_;
    int base_ = 0;
};

}  // namespace nqueens::app
