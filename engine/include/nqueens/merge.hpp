#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/count.hpp"

namespace nqueens {

/// What `CountOptions` also has means the same here. The kernel, threads, memory and progress are
/// the audit's.
struct MergeOptions {
    /// Recompute this many recorded units, drawn at random, or all of them if there are no more.
    std::uint64_t audit = 0;
    bool unique = false;
    bool skip_damaged = false;
    std::string kernel{};
    std::optional<int> threads{};
    std::optional<std::uint64_t> max_memory_bytes{};
    std::function<void(const Progress&)> on_progress{};
    std::function<void(const std::string&)> on_warning{};
    std::stop_token stop{};
    std::string device = "cpu";
};

struct MergeResult {
    Board board;
    std::string plan;
    /// Has a total only if every unit is there.
    CountResult count;
    std::uint64_t ledgers = 0;
    std::uint64_t units = 0;
    std::uint64_t units_done = 0;
    std::uint64_t duplicates = 0;  ///< Records that repeat an earlier one's unit and value.
    std::uint64_t audited = 0;
    double fraction = 0;     ///< The share of the work that is done, by weight.
    double cpu_seconds = 0;  ///< Spent on the units that are done, counting each once.
    /// For the whole count, once there is anything to go by.
    std::optional<double> expected_cpu_seconds;
    /// Running these shards completes the count.
    std::vector<Shard> missing_shards;
};

/// Adds up the ledgers of one count. A path is a ledger, or a folder of `*.ledger` files. They are
/// only read, so their counts may still be running. Gives nothing if stopped. Throws Error if one
/// is damaged or of another job, if two disagree about a unit, or if the audit finds a wrong one.
[[nodiscard]] std::optional<MergeResult> merge(const std::vector<std::filesystem::path>& paths,
                                               const MergeOptions& options = {});

}  // namespace nqueens
