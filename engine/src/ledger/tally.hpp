#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "nqueens/basics.hpp"
#include "plan/executor.hpp"

namespace nqueens::ledger {

/// Which units are done and what they add up to, in one bit a unit. Not for two threads at once.
class Tally {
  public:
    explicit Tally(Unit units) : units_(units) {}

    /// False, and no change, if the unit is there already. Throws Error if the sum overflows.
    bool add(const UnitResult& result);

    [[nodiscard]] bool has(Unit unit) const { return unit < done_.size() && done_[unit]; }
    [[nodiscard]] Unit units() const { return units_; }
    [[nodiscard]] Unit units_in(Shard shard) const;
    [[nodiscard]] Unit done_in(Shard shard) const;
    [[nodiscard]] double weight_done_in(Shard shard, const Executor& plan) const;
    [[nodiscard]] double cpu_seconds() const { return cpu_seconds_; }

    /// The total and the signature, if every unit is done. A partial sum has no way out.
    [[nodiscard]] std::pair<std::optional<Total>, std::optional<std::uint64_t>> conclusion() const {
        if (done_count_ != units_) return {};
        return {sum_, signature_};
    }

  private:
    Unit units_;
    std::vector<bool> done_;  ///< Grows as it is filled, so that a huge plan starts at once.
    Unit done_count_ = 0;
    Total sum_ = 0;
    std::uint64_t signature_ = 0;
    double cpu_seconds_ = 0;
};

}  // namespace nqueens::ledger
