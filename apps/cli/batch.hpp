#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "cli/board_options.hpp"
#include "nqueens/batch.hpp"
#include "terminal/input_file.hpp"
#include "terminal/progress_bar.hpp"
#include "terminal/record.hpp"

namespace nqueens::app {

/// The boards of the files that count or solve is given, and the score of how they went.
class Batch {
  public:
    BatchOptions limits;
    bool is_forced = false;  ///< By --batch.

    /// --batch and --time-limit-each.
    [[nodiscard]] Options options();

    /// Starts on the files of `given`, which must outlive this.
    void open(const BoardOptions& given, int most_if_empty);
    /// Whether there is more than one file or board. To tell, it may wait for a second board.
    [[nodiscard]] bool has_several();
    /// The board, if there are not several. Throws its Error.
    [[nodiscard]] Board only_board();

    /// Has `work` go through the boards. If that is stopped, the boards that it did not reach go to
    /// `on_unreached`. Gives the exit code, which knows nothing of a "no".
    [[nodiscard]] ExitCode run(const std::function<Ending(const NextBoard&)>& work,
                               const std::function<void(const BoardEntry&)>& on_unreached);

    /// Keeps the score and logs any error. Call it for each board, before printing its record.
    /// Gives the status: "done", "stopped" or "error".
    std::string note(const BoardEntry& entry, bool is_done);
    /// Says that --time-limit-each has passed, followed by `consequence`, and gives the exit code.
    [[nodiscard]] ExitCode report_given_up(const std::string& consequence) const;
    /// For the progress of a large board, which is always the next to be noted.
    void show_progress(const Progress& progress);

  private:
    [[nodiscard]] std::optional<BoardEntry> next();
    [[nodiscard]] std::optional<BoardEntry> read_entry();

    const BoardOptions* given_ = nullptr;
    int most_if_empty_ = 0;
    std::size_t files_opened_ = 0;
    std::optional<InputFile> input_;
    NextBoard reader_;
    std::deque<BoardEntry> read_ahead_;

    std::uint64_t done_ = 0;
    std::uint64_t stopped_ = 0;
    std::uint64_t errors_ = 0;
    std::optional<ProgressBar> bar_;
};

/// "FILE:LINE", or "FILE" for a file that could not be read.
[[nodiscard]] std::string source_of(const BoardEntry& entry);

/// A board's record: its source and status, then `fields`, or else the error.
[[nodiscard]] Record batch_record(const BoardEntry& entry, const std::string& status,
                                  const Record& fields);

}  // namespace nqueens::app
