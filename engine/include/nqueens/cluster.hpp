#pragma once

// One count on many machines. The library does the arithmetic and the records; a transport, such
// as MPI, only carries unit numbers and lines of text between a coordinator and its workers.

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "nqueens/count.hpp"

namespace nqueens {

/// Hands out a count's units and alone records their results. Safe for many threads at once.
class Coordinator {
  public:
    virtual ~Coordinator() = default;

    /// One line that tells a worker the board and the plan.
    [[nodiscard]] virtual std::string job() const = 0;

    /// A unit that nobody else is given. Nothing once they have run out, or the count has stopped.
    [[nodiscard]] virtual std::optional<std::uint64_t> next_unit() = 0;

    /// Takes a worker's result. One that is garbled, or not awaited, fails the count.
    virtual void record(std::string_view result) = 0;

    /// Stops the count, and makes `count` throw `error` once the ledger is saved.
    virtual void fail(const Error& error) = 0;

    /// Requested when the count stops or fails, so that the workers can be told to stop too.
    [[nodiscard]] virtual std::stop_token stop_token() const = 0;
};

/// Serves the workers, and returns when none has more to send. A unit that was handed out and
/// never recorded leaves the count unfinished.
using Transport = std::function<void(Coordinator&)>;

/// As `count`, computing on other threads while this one runs `transport`. That happens once for
/// each method that has units to compute, except for `Method::sparse`, which stays on this machine.
[[nodiscard]] CountResult count(const Board& board, const CountOptions& options,
                                const Transport& transport);

struct WorkerOptions {
    std::string kernel{};
    std::optional<int> threads{};
    std::optional<std::uint64_t> max_memory_bytes{};
    /// The next unit from the coordinator. It may wait, and is never called by two threads at once.
    std::function<std::optional<std::uint64_t>()> next_unit{};
    /// A line for `Coordinator::record`. Never called by two threads at once, but may be called
    /// while another is in `next_unit`.
    std::function<void(const std::string&)> on_result{};
    std::stop_token stop{};
    /// Called once the job is planned, before any unit is asked for.
    std::function<void(const CountStart&)> on_start{};
    std::string device = "cpu";
};

/// Computes units of `job` until `next_unit` gives nothing or a stop is requested, and gives the
/// number of threads that it used. Throws Error if this machine or release cannot do the job.
int work(std::string_view job, const WorkerOptions& options);

}  // namespace nqueens
