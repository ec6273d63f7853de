#pragma once

#include <cstdint>
#include <vector>

#include "methods/turns/turn_search.hpp"
#include "plan/plan.hpp"

namespace nqueens {

/// Counts the solutions that a turn leaves unchanged. A unit is the first few orbits.
class TurnExecutor final : public Executor {
  public:
    TurnExecutor(const OpenSquares& open, Symmetry turn);

    [[nodiscard]] Unit units() const override { return starts_.size(); }
    [[nodiscard]] double weight(Unit /*unit*/) const override { return 1; }
    [[nodiscard]] Total value(Unit unit, std::uint64_t part,
                              const std::stop_token& stop) const override;

  private:
    struct Start {
        TurnSearch::Node node;
        unsigned stands_for;
    };

    TurnSearch search_;
    std::vector<Start> starts_;
};

/// The plan that counts them. It is not in the table of plans, as it answers another question.
/// Throws Error if `turn` is a reflection.
[[nodiscard]] const Plan& plan_for_turn(Symmetry turn);

}  // namespace nqueens
