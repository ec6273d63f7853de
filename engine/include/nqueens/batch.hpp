#pragma once

// Many boards in one call. Small boards run side by side, one to a thread, and a large one gets all
// the threads. Memory does not grow with the number of boards, but for a results file's index.

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/count.hpp"
#include "nqueens/input_file.hpp"
#include "nqueens/notation.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens {

/// One of many boards, or the error that stands in its place.
struct BoardEntry {
    Board board = Board();
    std::string name{};               ///< What its input is called.
    std::uint64_t line = 0;           ///< Where it starts there, from 1.
    std::optional<BoardForm> form{};  ///< How it was written, if it was read.
    std::optional<Error> error{};
    BoardId id{};
    bool is_recalled = false;  ///< Whether its result was found in the results file.

    /// "NAME:LINE", or the name alone for a file that could not be opened.
    [[nodiscard]] std::string source() const {
        return line == 0 ? name : name + ':' + std::to_string(line);
    }
};

/// Gives the next board, or nothing at the end. It may wait,
/// and is never called by two threads at once. What it throws ends the batch, and reaches the
/// caller after the results of the boards before.
using NextBoard = std::function<std::optional<BoardEntry>()>;

/// The puzzles of `input`, which must outlive the function. A bad board gives an entry with its
/// error, and the reading goes on after it.
[[nodiscard]] NextBoard read_each(std::istream& input, const ReadOptions& options = {});

/// The boards of each file in turn, where "-" is standard input. A file that cannot be opened gives
/// one entry, with the error and line 0.
[[nodiscard]] NextBoard read_files(std::vector<std::string> paths, InputOptions options = {});

struct BatchOptions {
    /// Give up on a board after this long, and go on to the next.
    std::optional<double> seconds_each{};
    /// Stands in for `count`, such as to count on a cluster. The boards then go to it one by one.
    std::function<CountResult(const Board&, const CountOptions&)> counter{};
    /// A file that keeps each finished board's result, which is then used again for the same board
    /// and question. Empty keeps none. If it fails, as a ledger may, the batch ends with an Error.
    std::filesystem::path results{};
    /// Told in one line if a torn record is dropped from that file.
    std::function<void(const std::string&)> on_warning{};
};

/// Counts every board. `on_result` hears of each in order and as soon as it is known, from any
/// thread but never from two at once. A board that cannot be counted has the error in its entry,
/// and one that was stopped has no total. The callbacks in `options` hear only of boards that get
/// all the threads. After `options.stop`, the boards in hand are reported and the batch ends as
/// stopped. Throws Error for options that suit no board, and for a mismatch or a damaged ledger.
Ending count_each(const NextBoard& next,
                  const std::function<void(const BoardEntry&, const CountResult&)>& on_result,
                  const CountOptions& options = {}, const BatchOptions& batch = {});

/// The same for `solve`.
Ending solve_each(const NextBoard& next,
                  const std::function<void(const BoardEntry&, const SolveResult&)>& on_result,
                  const SolveOptions& options = {}, const BatchOptions& batch = {});

}  // namespace nqueens
