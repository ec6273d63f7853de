#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <unordered_map>

#include "ledger/file.hpp"
#include "run/halt.hpp"
#include "run/threads.hpp"

namespace nqueens {

/// The records of a batch's finished boards (docs/batches.md). A record starts with its key: the
/// question and the whole board. Memory holds only where each lies, by a hash of that key. Safe for
/// many threads at once. Every failure throws Error.
class ResultsFile {
  public:
    /// Locks and reads the file, or makes it. Throws Stopped if asked to stop.
    ResultsFile(const std::filesystem::path& path,
                const std::function<void(const std::string&)>& warn, const std::stop_token& stop);

    /// The record with this key, or an empty text.
    [[nodiscard]] std::string find(std::string_view key);
    /// Writes a record, given up to its check, unless its key has one. Gives the one that stands.
    [[nodiscard]] std::string keep(std::string_view body);
    /// Syncs the file, and sees that it still has its name.
    void close();

  private:
    void load(const std::function<void(const std::string&)>& warn, const std::stop_token& stop);
    [[nodiscard]] std::string record_of(std::string_view key) const;
    /// If its key has a record, that takes its place. Throws Error if their answers differ.
    [[nodiscard]] bool is_known(std::string& record, const std::string& place) const;
    [[noreturn]] void fail_as_changed() const;

    std::mutex mutex_;
    ledger::File file_;
    /// The offset and the length of each record.
    std::unordered_map<std::size_t, std::pair<std::uint64_t, std::size_t>> places_;
    bool is_prepared_ = false;
    std::atomic<bool> is_synced_ = true;
    Halt syncing_{std::stop_token()};
    std::optional<Ticker> ticker_;
};

}  // namespace nqueens
