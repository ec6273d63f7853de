#pragma once

#include <optional>
#include <string>

#include "cli/command.hpp"
#include "cli/reading_options.hpp"
#include "nqueens/notation.hpp"

namespace nqueens::app {

/// The board that a command works on, as the command line gives it.
struct BoardOptions {
    Words sizes;
    Words files;
    Words queens;
    Words blocks;
    ReadOptions reading;

    /// The positional N, described by `size_help`, then --board, --queen, --block and --base.
    [[nodiscard]] Options options(const std::string& size_help, bool many_sizes = false,
                                  bool many_files = false);

    /// Whether anything but a size was given.
    [[nodiscard]] bool is_constrained() const {
        return !files.empty() || !queens.empty() || !blocks.empty();
    }

    /// N as a number, which must have been given. Throws Error as `board` does.
    [[nodiscard]] int size(int most_if_empty) const;

    /// Throws Error if there is no board, or if an empty one has more than `most_if_empty` rows.
    /// It reads the file, which may be a pipe, so call it once.
    [[nodiscard]] Board board(int most_if_empty) const;

    /// Throws Error for a --queen or --block that no board could take.
    void check_squares() const;
    /// Adds the queens and blocks to a board from `source`. Throws Error as `board` does.
    void complete(Board& made, const std::string& source, int most_if_empty) const;
};

}  // namespace nqueens::app
