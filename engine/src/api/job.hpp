#pragma once

#include <memory>

#include "nqueens/count.hpp"
#include "plan/plan.hpp"
#include "simd/kernel.hpp"

namespace nqueens {

/// A count with its options checked and its defaults filled in, ready for the runner.
struct Job {
    Method method;
    Kernel kernel;
    int threads;
    std::unique_ptr<Plan> plan;
    std::uint64_t memory_bytes = 0;  ///< What the whole process is expected to need at most.
};

/// Throws Error if an option is out of range, or the board does not suit the method or the memory.
[[nodiscard]] Job make_job(const Board& board, const CountOptions& options);

}  // namespace nqueens
