#pragma once

#include <memory>
#include <stop_token>
#include <string_view>

#include "board/open_squares.hpp"
#include "nqueens/basics.hpp"
#include "plan/executor.hpp"
#include "simd/kernel.hpp"

namespace nqueens {

/// What a count is offered of the machine, or what it takes. The memory is the whole process's.
struct Resources {
    int threads = 1;
    std::uint64_t memory_bytes = std::uint64_t{1} << 30;
    std::string_view device = "cpu";  ///< As in CountOptions.
};

/// An executor, and what it takes: more than the offer only if one thread cannot do with that.
struct Setup {
    std::unique_ptr<Executor> executor;
    Kernel kernel;
    Resources resources;
    std::string device = "cpu";  ///< As in CountResult.
};

/// A named way to cut a count into numbered, independent units whose values add up to the answer.
/// Ledgers keep those values for good, so a plan with other rules takes another name.
struct Plan {
    std::string_view name;
    Method method;
    /// Throws Stopped soon after a stop is requested.
    Setup (*set_up)(const OpenSquares& open, Kernel kernel, Resources offered,
                    const std::stop_token& stop);
    /// Whether a vector kernel agrees with the scalar one on small boards that reach all its loops.
    /// Null if the plan has no such kernel.
    bool (*proves)(Kernel kernel) = nullptr;
    /// False if the units follow the search's tuning, and so cannot go into a ledger.
    bool is_frozen = true;
    /// What `set_up` computes on. A plan has a row in the table for each kind of device, and its
    /// units are worth the same on all.
    std::string_view device = "cpu";
};

/// What a search that keeps no tables takes of an offer: the program, and a stack a thread.
[[nodiscard]] Resources resources_to_search(Resources offered) noexcept;

/// Whether each unit is worth the same to both executors.
[[nodiscard]] bool agree(const Executor& one, const Executor& other);

/// A large board with few enough open squares to count at once. It reaches the high bits of masks.
[[nodiscard]] Board wide_board();

}  // namespace nqueens
