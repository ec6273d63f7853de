#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "nqueens/basics.hpp"
#include "nqueens/board.hpp"
#include "nqueens/solutions.hpp"

namespace nqueens {

struct SampleOptions {
    /// How many solutions to draw. Fewer are the first of those that more would be.
    std::uint64_t limit = 1;
    /// One of `available_kernels()`. Empty takes the fastest.
    std::string kernel{};
    /// From 1 to `max_threads`. The default is `usable_cores()`.
    std::optional<int> threads{};
    /// Told how many seconds the count is roughly expected to take, before it starts, if they are
    /// ten or more.
    std::function<void(double seconds)> on_long_wait{};
    /// Called up to ten times a second, never by two threads at once.
    std::function<void(const Progress&)> on_progress{};
    std::stop_token stop{};
};

/// Gives `on_solution` random solutions, on the calling thread. The draws are independent, so one
/// may repeat, and every solution is exactly as likely as any other. Within a release they depend
/// on the board and `seed` alone. A board with no solution gives none, and `Ending::exhausted`.
///
/// It counts the board first, and parts of it a second time. Throws Error if that would take more
/// than a year, if the board is too large to count, or if an option is out of range.
ListResult sample(const Board& board, std::uint64_t seed, const OnSolution& on_solution,
                  const SampleOptions& options = {});

}  // namespace nqueens
