#pragma once

#include <random>
#include <vector>

#include "count/job.hpp"
#include "ledger/load.hpp"

namespace nqueens {

/// Draws an even sample from records as they stream by, then recomputes it. A checksum shows that
/// a record is as it was written; only this shows that it was right.
class Audit {
  public:
    explicit Audit(std::uint64_t size) : size_(size) {}

    void offer(const UnitResult& record, ledger::Place place);

    /// Gives how many units agreed. Throws Error at one that does not, and Stopped if asked to
    /// stop.
    std::uint64_t run(const Job& job, const std::function<void(const Progress&)>& on_progress,
                      const std::stop_token& stop);

  private:
    struct Claim {
        Total value;
        Unit unit;
        ledger::Place place;
    };

    std::uint64_t size_;
    std::uint64_t offered_ = 0;
    std::vector<Claim> sample_;
    /// Unseeded on purpose: each audit should try other units.
    std::mt19937_64 random_{std::random_device()()};
};

}  // namespace nqueens
