#pragma once

#include <string>

#include "cli/command.hpp"
#include "nqueens/batch.hpp"

namespace nqueens::app {

/// The boards that a command works on, as the command line gives them.
struct BoardOptions {
    Words sizes;
    Words files;
    Words queens;
    Words blocks;
    ReadOptions reading{.purpose = Purpose::puzzle};

    [[nodiscard]] int base() const { return reading.base.value_or(0); }

    /// The positional N, described by `size_help`, then --board, --queen, --block and --base.
    [[nodiscard]] Options options(const std::string& size_help, bool many_sizes = false,
                                  bool many_files = false);

    /// Whether anything but a size was given.
    [[nodiscard]] bool is_constrained() const {
        return !files.empty() || !queens.empty() || !blocks.empty();
    }
    [[nodiscard]] bool has_size_list() const;

    /// N as a number. Throws Error if there is none, or if it is above `most_if_empty` for an empty
    /// board, or for another above the nearest size from `max_search_size` to `Board::max_size`.
    [[nodiscard]] int size(int most_if_empty) const;

    /// The one board. It reads the file, which may be a pipe, so call it once. Throws Error.
    [[nodiscard]] Board board(int most_if_empty) const;
    /// Every size, or every board of every file. This must outlive the function.
    [[nodiscard]] NextBoard boards(int most_if_empty) const;

  private:
    /// Adds the queens and blocks.
    void complete(Board& made) const;
};

/// How to read a text as boards: --base, --from, --ignore and the marks.
[[nodiscard]] Options reading_options(ReadOptions& reading);

/// For reading `files` in a way that a stop can end, by throwing Interrupted.
[[nodiscard]] InputOptions input_options(const ReadOptions& reading, const Words& files);

}  // namespace nqueens::app
