#pragma once

#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>

#include "ledger/file.hpp"
#include "run/halt.hpp"

namespace nqueens::ledger {

/// Appends lines to a ledger from a thread of its own, so that no counting thread waits for the
/// disk, and a record is saved on time even if the next one takes hours.
class Writer {
  public:
    /// A failure to write goes to `halt`. Once anyone has raised that, every write is synced.
    /// The destructor writes and syncs the rest.
    Writer(File& file, Halt& halt);

    /// Safe for many threads at once.
    void add(std::string_view line);

  private:
    void keep_saving(const std::stop_token& closing);

    File& file_;
    Halt& halt_;
    std::mutex mutex_;
    std::string pending_;
    std::jthread thread_;
};

}  // namespace nqueens::ledger
