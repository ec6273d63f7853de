#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "nqueens/basics.hpp"
#include "nqueens/board.hpp"
#include "nqueens/error.hpp"
#include "nqueens/total.hpp"

namespace nqueens {

/// How a count is about to run, with every default filled in.
struct CountStart {
    std::string plan;
    std::string kernel;
    int threads = 0;
    std::uint64_t memory_bytes = 0;  ///< What the whole process is expected to need at most.
    std::string device{};
};

struct CountOptions {
    Method method = Method::automatic;
    /// One of `available_kernels()`. Empty takes the fastest.
    std::string kernel{};
    /// From 1 to `max_threads`. The default is `usable_cores()`. The system's limits may lower it.
    std::optional<int> threads{};
    /// Shrinks the cache, then the threads. The default is `default_memory_bytes()`.
    std::optional<std::uint64_t> max_memory_bytes{};
    /// Also count up to rotation and reflection. Only for an empty board.
    bool unique = false;
    /// Count again by another method, and throw Error if the totals differ.
    bool verify = false;
    /// Called up to ten times a second from the library's threads, never by two at once, and twice
    /// a second even if no work ends. If it blocks, the ledger is still saved, but the count cannot
    /// return.
    std::function<void(const Progress&)> on_progress{};
    std::stop_token stop{};
    /// A file to record finished units in, and to resume from. Empty keeps none. With
    /// `Method::automatic`, a ledger that exists decides the method. Not with `verify`.
    std::filesystem::path ledger{};
    /// Do this share only, and leave the total to `merge`. Needs a ledger.
    std::optional<Shard> shard{};
    /// Pass over a ledger's damaged lines and redo their units, instead of throwing Error.
    bool skip_damaged = false;
    /// Told in one line of each record that is passed over, of a ledger that had to be put back, of
    /// threads that cannot be started and of shards that will not merge. Never called beside
    /// `on_progress`.
    std::function<void(const std::string&)> on_warning{};
    /// One of `available_plans()`. Empty takes an existing ledger's plan; for a new shard, that of
    /// the ledgers of the same board in its folder; and else the board's default plan.
    std::string plan{};
    /// Called once the count is planned, before any other callback; with `verify`, for each method.
    std::function<void(const CountStart&)> on_start{};
    /// Count only the solutions that this turn leaves unchanged, by a search of their own: so not
    /// with a method, plan, ledger, shard or `verify`. A reflection is an Error.
    Symmetry symmetric = Symmetry::identity;
    /// "cpu", "gpu" for all GPUs, or a number from `available_devices()` (docs/gpu.md).
    std::string device = "cpu";
};

/// The plans that a count can follow, such as "split-1". A plan is one way for a method to cut a
/// count into numbered units, and is kept for good.
[[nodiscard]] std::vector<std::string> available_plans();

/// How far a count with a ledger has come. For a shard, these are the shard's units.
struct LedgerStatus {
    std::uint64_t units = 0;
    std::uint64_t units_done = 0;
    std::uint64_t units_resumed = 0;  ///< Those of `units_done` that earlier runs recorded.

    [[nodiscard]] bool is_finished() const noexcept { return units_done == units; }
};

/// The solutions up to rotation and reflection, by how many solutions make up a class.
struct Classes {
    Total of_one = 0;
    Total of_two = 0;
    Total of_four = 0;
    Total of_eight = 0;

    [[nodiscard]] Total unique() const noexcept { return of_one + of_two + of_four + of_eight; }
    friend bool operator==(const Classes&, const Classes&) = default;
};

struct CountResult {
    /// The number of solutions. Empty if the count did not finish: there is no partial sum.
    std::optional<Total> total;
    /// Set with `total` when `CountOptions::unique` asked for it.
    std::optional<Classes> classes;
    Method method = Method::automatic;  ///< The method that ran, never `automatic`.
    std::optional<Method> verified_by;  ///< The second method, if one agreed.
    std::string kernel;
    int threads = 0;     ///< How many ran: 1 if a ledger left nothing to count.
    double seconds = 0;  ///< Wall time.
    /// A hash of every unit's number and value, set with `total`. It depends on
    /// the board and the plan alone.
    std::optional<std::uint64_t> signature;
    /// Set if the count kept a ledger, unless it was stopped while planning or reading it.
    std::optional<LedgerStatus> ledger;
    std::string plan{};    ///< The plan that ran.
    std::string device{};  ///< "cpu", or the names of the devices that it ran on.
};

/// Counts the solutions of `board`. Threads, method and kernel never change the total.
/// Throws Error if an option is out of range, or the board is too large for the method or the
/// memory limit, or the ledger is in use, damaged, of another job or cannot be written.
[[nodiscard]] CountResult count(const Board& board, const CountOptions& options = {});

/// Throws the Error with which `count` would refuse the board or the options, and counts nothing.
/// It looks at no ledger.
void require_countable(const Board& board, const CountOptions& options = {});

/// What a count is expected to take, if each thread has a core like this one to itself.
struct Estimate {
    Method method = Method::automatic;
    std::string kernel;
    int threads = 0;
    std::uint64_t units = 0;
    double cpu_seconds = 0;
    double wall_seconds = 0;
    std::uint64_t memory_bytes = 0;
    std::string plan{};
    /// How far off the times may be by the luck of the sample, as a share of them: two standard
    /// errors. It cannot know how the machine's own speed will change.
    double uncertainty = 0;
    std::string device{};
};

/// Times a sample of the count for under a minute. Gives nothing if stopped. Throws as `count`
/// does, and if `options` ask to verify or for a ledger or shard.
[[nodiscard]] std::optional<Estimate> estimate(const Board& board,
                                               const CountOptions& options = {});

}  // namespace nqueens
