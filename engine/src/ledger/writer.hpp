#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "ledger/backup.hpp"
#include "run/halt.hpp"
#include "run/threads.hpp"

namespace nqueens::ledger {

/// Appends records to a ledger from a thread of its own, so that no counting thread waits for the
/// disk, and a record is saved on time even if the next one takes hours or a callback blocks. The
/// same thread watches the file, and puts the work back if it is deleted, cut or replaced.
class Writer {
  public:
    /// `backup` holds what the file does. A failure goes to `halt`, and once anyone has raised
    /// that, every write is synced. `warn` must not block.
    Writer(File& file, const Header& header, Backup& backup, Halt& halt,
           std::function<void(std::string)> warn);

    /// Safe for many threads at once.
    void add(const UnitResult& result);

    /// Writes and syncs the rest, and sees that nothing is missing.
    void close();
    /// After `close`: leaves in the file only what it held at the start.
    void take_back() { backup_.write_without(is_added_, file_); }

  private:
    void save(bool is_last);
    void put_back();

    File& file_;
    const std::string fingerprint_;
    Backup& backup_;
    Halt& halt_;
    const std::function<void(std::string)> warn_;

    std::mutex mutex_;
    std::vector<UnitResult> pending_;
    std::vector<bool> is_added_;  ///< By unit.

    Stopwatch since_sync_;
    bool is_synced_ = true;
    bool is_behind_ = false;  ///< Whether the file lacks some of the backup.
    bool has_told_of_sharing_ = false;
    bool has_failed_ = false;
    std::optional<Ticker> ticker_;
};

}  // namespace nqueens::ledger
