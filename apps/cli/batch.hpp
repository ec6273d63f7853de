#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "cli/command.hpp"
#include "nqueens/batch.hpp"
#include "terminal/progress_bar.hpp"
#include "terminal/record.hpp"

namespace nqueens::app {

/// The boards that count or solve is given, and the score of how they went.
class Batch {
  public:
    BatchOptions limits;
    bool is_forced = false;  ///< By --batch.
    bool has_id = false;     ///< Whether `has_several` saw one on the first board.
    NextBoard boards;

    /// --results, --batch and --time-limit-each.
    [[nodiscard]] Options options();

    /// Whether `boards` has a second, for which it may have to wait. It loses none.
    [[nodiscard]] bool has_several();
    /// Whether the boards are from these files, and each is to have a record with its source.
    [[nodiscard]] bool is_of(const Words& files) {
        return files.size() > 1 || (!files.empty() && (is_forced || has_several()));
    }

    /// Has `work` go through the boards. If that is stopped, the boards that it did not reach go to
    /// `on_unreached`. Gives the exit code, which knows nothing of a "no".
    [[nodiscard]] ExitCode run(const std::function<Ending()>& work,
                               const std::function<void(const BoardEntry&)>& on_unreached);

    /// Keeps the score and logs any error. Call it for each board, before printing its record.
    /// Gives the status: "done", "stopped" or "error".
    std::string note(const BoardEntry& entry, bool is_done);
    /// Says which limit stopped a board, followed by `consequence`, and gives the exit code.
    [[nodiscard]] ExitCode report_stop(const std::string& consequence) const;
    /// For the progress of a large board, which is always the next to be noted.
    void show_progress(const Progress& progress);

  private:
    std::uint64_t noted_ = 0;
    std::uint64_t stopped_ = 0;
    std::uint64_t errors_ = 0;
    std::uint64_t recalled_ = 0;
    std::optional<ProgressBar> bar_;
};

/// For a board that is no part of a batch, whose Error ends the command.
[[nodiscard]] inline const Board& board_of(const BoardEntry& entry) {
    if (entry.error) throw Error(*entry.error);
    return entry.board;
}

/// A board's record: its source and status, then `fields`, or else the error.
[[nodiscard]] Record batch_record(const BoardEntry& entry, const std::string& status,
                                  const Record& fields);

}  // namespace nqueens::app
