#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ledger/file.hpp"
#include "ledger/header.hpp"

namespace nqueens::ledger {

/// Every record that a running count has read or made, in 32 bytes each, so that whatever befalls
/// the file, no work is lost. Not for two threads at once.
class Backup {
  public:
    /// `shard` is what this count does, which may be a piece of the header's.
    Backup(const Header& header, Shard shard) : header_(header), shard_(shard) {}

    void add(const UnitResult& result) {
        records_.push_back({result.value, result.unit, result.cpu_seconds});
    }

    /// Makes the file's name lead to a ledger that holds every record, and gives how many had to be
    /// written. If it now leads to anything else, or that fails, the records go to a new file and
    /// this throws an Error that names it.
    std::uint64_t put_back(File& file);
    /// Replaces what the file holds with the records of all units but those that are marked.
    void write_without(const std::vector<bool>& units, File& file) const;

  private:
    struct Record {
        Total value;
        Unit unit;
        double cpu_seconds;
    };

    /// Marks the records that the file has, and leaves it ready for the others.
    [[nodiscard]] std::vector<bool> take_over(File& file);
    /// Hands the unmarked records to `write` as lines, until it gives false.
    [[nodiscard]] bool write_missing(const std::vector<bool>& is_there,
                                     const std::function<bool(std::string_view)>& write) const;
    [[noreturn]] void save_elsewhere(const File& file, std::string_view cause) const;

    const Header& header_;
    Shard shard_;
    std::deque<Record> records_;
    /// A unit to which the file gives another value.
    std::optional<Unit> disputed_;
};

}  // namespace nqueens::ledger
