#pragma once

#include <vector>

#include "nqueens/count.hpp"
#include "plan/executor.hpp"

namespace nqueens::ledger {

/// Which units are done and what they add up to, in one bit a unit. Not for two threads at once.
class Tally {
  public:
    explicit Tally(Unit units) : done_(units) {}

    /// False, and no change, if the unit is there already. Throws Error if the sum overflows.
    bool add(const UnitResult& result);

    [[nodiscard]] bool has(Unit unit) const { return done_[unit]; }
    [[nodiscard]] Unit units() const { return done_.size(); }
    [[nodiscard]] Unit units_in(Shard shard) const;
    [[nodiscard]] Unit done_in(Shard shard) const;
    [[nodiscard]] double weight_done_in(Shard shard, const Executor& plan) const;
    [[nodiscard]] double cpu_seconds() const { return cpu_seconds_; }

    /// Gives `result` its total and signature if every unit is done. A partial sum has no way out.
    void conclude(CountResult& result) const;

  private:
    std::vector<bool> done_;
    Unit done_count_ = 0;
    Total sum_ = 0;
    std::uint64_t signature_ = 0;
    double cpu_seconds_ = 0;
};

}  // namespace nqueens::ledger
