#pragma once

#include <algorithm>
#include <cmath>
#include <memory>

#include "methods/split/join/join_kernel.hpp"
#include "methods/split/join/table_cache.hpp"
#include "methods/split/join/workspace.hpp"
#include "plan/plan.hpp"

namespace nqueens::split {

/// What the executors of the split's plans have in common: a kernel, and memory to share out.
class JoinExecutor : public Executor {
  public:
    /// What it will use of the offer. That is more only if one thread cannot do with it.
    [[nodiscard]] Resources resources() const noexcept { return resources_; }
    [[nodiscard]] TableCache& cache() const noexcept { return *cache_; }

  protected:
    /// Enough for the probes of one tile of N = 29. More would only hold lists that are done with.
    static constexpr double most_cache_bytes_per_thread = 480 << 20;

    explicit JoinExecutor(Kernel kernel) : kernel_(join_kernel_for(kernel)) {}

    /// Makes the cache, and gives its size. That shrinks first, and then the threads.
    double share_out(Resources offered, double thread_bytes, double wanted_cache_bytes) {
        // The program itself, and the families of the largest board.
        constexpr double base_bytes = 16 << 20;
        // The allocator keeps some of what the cache lets go: 40% more over a whole run of N = 22.
        constexpr double overhead = 1.5;
        const double room = static_cast<double>(offered.memory_bytes) - base_bytes;
        const double threads =
            std::clamp<double>(std::floor(room / thread_bytes), 1, offered.threads);
        const double bytes =
            std::clamp((room - threads * thread_bytes) / overhead, 0.0,
                       std::min(wanted_cache_bytes, threads * most_cache_bytes_per_thread));
        resources_ = {
            static_cast<int>(threads),
            static_cast<std::uint64_t>(base_bytes + threads * thread_bytes + overhead * bytes)};
        cache_ = std::make_unique<TableCache>(static_cast<std::uint64_t>(bytes));
        return bytes;
    }

    const JoinKernel& kernel_;
    Resources resources_;
    std::unique_ptr<TableCache> cache_;
    mutable Workspaces workspaces_;
};

}  // namespace nqueens::split
