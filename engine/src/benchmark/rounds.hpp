#pragma once

// One count is over too soon to keep a large machine busy, and its last parts leave most threads
// idle. So the standard run does the same count again and again. Each repeat is a *round*, and the
// next begins as soon as a thread is free, without waiting for the last to end. A round is handed
// out in a few dozen *bundles* of the plan's parts, so that even hundreds of threads seldom meet at
// the dispatcher's lock.

#include <functional>
#include <optional>
#include <vector>

#include "plan/executor.hpp"

namespace nqueens::bench {

/// A count that repeats without end. Its units are bundles, numbered on from round to round.
class Rounds final : public Executor {
  public:
    explicit Rounds(const Executor& count);

    [[nodiscard]] Unit bundles() const noexcept { return bundles_.size(); }

    [[nodiscard]] Unit units() const override { return UINT64_MAX; }
    [[nodiscard]] double weight(Unit unit) const override {
        return bundles_[unit % bundles()].weight;
    }
    [[nodiscard]] Total value(Unit unit, std::uint64_t part,
                              const std::stop_token& stop) const override;

  private:
    struct Part {
        Unit unit;
        std::uint64_t index;
    };
    struct Bundle {
        std::vector<Part> parts;
        double weight = 0;
    };

    const Executor& count_;
    std::vector<Bundle> bundles_;
};

/// One timed run of whole rounds.
struct Lap {
    double seconds_per_round = 0;
    double busy = 0;  ///< The threads' processor time, over the most that they could have had.
    int threads = 0;
};

/// Runs rounds, and checks every bundle of each.
class RoundTimer {
  public:
    /// `expected` is the count's total, found in another way.
    RoundTimer(const Executor& count, Total expected)
        : rounds_(count), expected_(expected), values_(rounds_.bundles()) {}

    /// Does the whole rounds that come nearest to `seconds`, and at least one. Gives nothing if
    /// stopped. Throws Error unless a round adds up to the expected total, and each bundle is worth
    /// the same every time. `on_bundle` is never called by two threads at once.
    [[nodiscard]] std::optional<Lap> run(int threads, double seconds, const std::stop_token& stop,
                                         const std::function<void()>& on_bundle);

  private:
    Rounds rounds_;
    Total expected_;
    std::vector<std::optional<Total>> values_;
};

}  // namespace nqueens::bench
