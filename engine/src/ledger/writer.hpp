#pragma once

#include <exception>
#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>

#include "ledger/file.hpp"

namespace nqueens::ledger {

/// Appends lines to a ledger from a thread of its own, so that no counting thread waits for the
/// disk, and a record is saved on time even if the next one takes hours.
class Writer {
  public:
    /// A failure to write raises `halt`. Once anyone has raised it, every write is synced.
    Writer(File& file, std::stop_source halt);

    /// Safe for many threads at once.
    void add(std::string_view line);

    /// Writes and syncs the rest. Throws Error if that or any earlier write failed.
    void close();

  private:
    void keep_saving(const std::stop_token& closing);

    File& file_;
    std::stop_source halt_;
    std::mutex mutex_;
    std::string pending_;
    std::exception_ptr failure_;
    std::jthread thread_;
};

}  // namespace nqueens::ledger
