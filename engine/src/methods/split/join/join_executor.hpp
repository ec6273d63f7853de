#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "methods/split/join/joiner.hpp"
#include "methods/split/join/unit_cells.hpp"
#include "plan/picker.hpp"
#include "plan/plan.hpp"

namespace nqueens::split {

/// What the executors of the split's plans have in common: a kernel, tables that threads share, and
/// memory to share out.
class JoinExecutor : public Picker {
  public:
    /// What it will use of the offer. That is more only if one thread cannot do with it.
    [[nodiscard]] Resources resources() const noexcept { return resources_; }
    [[nodiscard]] TableCache& cache() const noexcept { return *cache_; }

    [[nodiscard]] Total value(Unit unit, std::uint64_t part,
                              const std::stop_token& stop) const final;
    [[nodiscard]] double cycles_per_weight() const final { return 1; }
    [[nodiscard]] std::uint64_t preparations() const final { return preparations_.size(); }
    void prepare(std::uint64_t index, const std::stop_token& stop) const final;

  protected:
    using Work = std::function<void(Joiner&)>;

    /// Enough for the probes of one tile of N = 29. More would only hold lists that are done with.
    static constexpr double most_cache_bytes_per_thread = 480 << 20;

    JoinExecutor(Kernel kernel, const Tuning& tuning)
        : kernel_(join_kernel_for(kernel)), narrow_cell_limit_(tuning.narrow_cell_limit) {}

    /// A part's value, in narrow cells or in wide ones. Throws CellOverflow.
    virtual Total sum(Unit unit, std::uint64_t part, Joiner& joiner, bool is_wide) const = 0;

    /// Makes the cache, and gives its size. That shrinks first, and then the threads.
    double share_out(Resources offered, double thread_bytes, double wanted_cache_bytes);

    /// A part's value, redone in wide cells if a narrow one overflows.
    Total sum_that_fits(Unit unit, std::uint64_t part, Joiner& joiner) const;
    /// The processor time of `work`, with only a share of what it spends on tables and on probes.
    double seconds_of(const Work& work, By<Role, double> shares, const std::stop_token& stop) const;

    /// What `pick` gives. `gather` takes UnitCells of either width and a joiner, and adds every
    /// part.
    std::vector<std::uint8_t> pick_from(const auto& gather, const OpenSquares& open,
                                        std::span<const Total> tickets,
                                        const std::stop_token& stop) const {
        const auto pick_in = [&](auto cells) {
            lend([&](Joiner& joiner) { gather(cells, joiner); }, stop);
            return cells.pick(open, tickets, stop);
        };
        try {
            return pick_in(UnitCells<NarrowCell>());
        } catch (const CellOverflow&) {
            return pick_in(UnitCells<WideCell>());
        }
    }

    const JoinKernel& kernel_;
    Resources resources_;
    std::vector<Work> preparations_;

  private:
    /// Gives `work` a joiner, with a workspace that no other thread has.
    void lend(const Work& work, const std::stop_token& stop) const;

    std::uint64_t narrow_cell_limit_;
    std::uint64_t cache_bytes_per_thread_ = 0;
    std::unique_ptr<TableCache> cache_;
    mutable std::mutex mutex_;
    mutable std::vector<Workspace> idle_;
};

}  // namespace nqueens::split
