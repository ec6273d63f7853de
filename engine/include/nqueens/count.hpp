#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "nqueens/board.hpp"
#include "nqueens/error.hpp"
#include "nqueens/total.hpp"

namespace nqueens {

/// The largest board that the backtracker and the colour split count.
inline constexpr int max_count_size = 32;
/// The largest board with queens or blocks, and the largest to list or trace.
inline constexpr int max_search_size = 64;

enum class Method {
    automatic,  ///< The fastest for the board. It looks at nothing else, and no clock.
    backtrack,  ///< First-two-row prefixes and a bitboard search.
    split,      ///< The colour split, which multiplies counts instead of visiting solutions.
    sparse,     ///< The fewest-choices search, for heavily blocked boards.
};

/// The method's name on the command line: "auto", "backtrack", "split" or "sparse".
[[nodiscard]] std::string_view to_string(Method method) noexcept;

struct Progress {
    double fraction = 0;  ///< The share of the work that is done, by weight, from 0 to 1.
    double elapsed_seconds = 0;
    std::optional<double> seconds_left;  ///< An estimate, once there is anything to go by.
};

inline constexpr std::uint64_t max_shards = 1'000'000;

/// Share `index` of `count`: the units whose number leaves that remainder. So 3/4 is 3/8 and 7/8.
struct Shard {
    std::uint64_t index = 0;
    std::uint64_t count = 1;

    [[nodiscard]] bool holds(std::uint64_t unit) const noexcept { return unit % count == index; }
    [[nodiscard]] bool holds(Shard piece) const noexcept {
        return piece.count % count == 0 && holds(piece.index);
    }
    friend auto operator<=>(const Shard&, const Shard&) = default;
};

/// "I/K".
[[nodiscard]] std::string to_string(Shard shard);

/// Reads "I/K" in decimal. Gives nothing unless 0 <= I < K <= `max_shards`.
[[nodiscard]] std::optional<Shard> parse_shard(std::string_view text) noexcept;

struct CountOptions {
    Method method = Method::automatic;
    /// One of `available_kernels()`. Empty takes the fastest.
    std::string kernel{};
    /// From 1 to `max_threads`. The default is `usable_cores()`.
    std::optional<int> threads{};
    /// Shrinks the cache, then the threads. The default is half of `usable_memory_bytes()`.
    std::optional<std::uint64_t> max_memory_bytes{};
    /// Also count up to rotation and reflection. Only for an empty board.
    bool unique = false;
    /// Count again by another method, and throw Error if the totals differ.
    bool verify = false;
    /// Called up to ten times a second from the counting threads, never by two at once.
    std::function<void(const Progress&)> on_progress{};
    std::stop_token stop{};
    /// A file to record finished units in, and to resume from. Empty keeps none. With
    /// `Method::automatic`, a ledger that exists decides the method. Not with `verify`.
    std::filesystem::path ledger{};
    /// Do this share only, and leave the total to `merge`. Needs a ledger.
    std::optional<Shard> shard{};
    /// Pass over a ledger's damaged lines and redo their units, instead of throwing Error.
    bool skip_damaged = false;
    /// Told of each torn or damaged record that is passed over, as one line.
    std::function<void(const std::string&)> on_warning{};
};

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
    int threads = 0;
    double seconds = 0;  ///< Wall time.
    /// A hash of every unit's number and value, set with `total`. Within a release, it depends on
    /// the board and the method alone.
    std::optional<std::uint64_t> signature;
    /// Set if the count kept a ledger, unless it was stopped while reading it.
    std::optional<LedgerStatus> ledger;
};

/// Counts the solutions of `board`. Threads, method and kernel never change the total.
/// Throws Error if an option is out of range, or the board is too large for the method or the
/// memory limit, or the ledger is in use, damaged, of another job or cannot be written.
[[nodiscard]] CountResult count(const Board& board, const CountOptions& options = {});

/// What a count is expected to take, if each thread has a core like this one to itself.
struct Estimate {
    Method method = Method::automatic;
    std::string kernel;
    int threads = 0;
    std::uint64_t units = 0;
    double cpu_seconds = 0;
    double wall_seconds = 0;
    std::uint64_t memory_bytes = 0;
};

/// Times a sample of the count for a few seconds. Gives nothing if stopped. Throws as `count` does,
/// and if `options` ask to verify or for a ledger or shard.
[[nodiscard]] std::optional<Estimate> estimate(const Board& board,
                                               const CountOptions& options = {});

}  // namespace nqueens
