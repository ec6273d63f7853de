#pragma once

#include <cstdint>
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
    automatic,  ///< The fastest for the board. It looks at nothing else, so all machines agree.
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
    /// A hash of every unit's number and value, set with `total`. It depends on the board and the
    /// method alone.
    std::optional<std::uint64_t> signature;
};

/// Counts the solutions of `board`. Threads, method and kernel never change the total.
/// Throws Error if an option is out of range, or the board is too large for the method or the
/// memory limit.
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

/// Times a sample of the count for a few seconds. Gives nothing if stopped. Throws as `count` does.
[[nodiscard]] std::optional<Estimate> estimate(const Board& board,
                                               const CountOptions& options = {});

}  // namespace nqueens
