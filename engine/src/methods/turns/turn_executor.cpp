#include "methods/turns/turn_executor.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace nqueens {
namespace {

/// Enough for many threads to finish together, and for progress to move.
constexpr std::size_t enough_starts = 4096;

/// A unit is the first few orbits.
class TurnExecutor final : public Executor {
  public:
    TurnExecutor(const OpenSquares& open, Symmetry turn) : search_(open, turn) {
        const int size = static_cast<int>(open.size());
        if (size <= 1) {
            starts_.push_back({{}, 1});
            return;
        }
        // On a board that is its own mirror image, a solution's mirror image is a solution too. The
        // middle column holds only the centre's queen, so the top queen is left or right of it.
        const bool folds = std::ranges::count(symmetries_of(open), Symmetry::mirror_columns) > 0;
        for (const TurnSearch::Node& node : search_.children({})) {
            if (folds && 2 * node.column_of_row[0] >= size) break;
            starts_.push_back({node, folds ? 2U : 1U});
        }
        while (!starts_.empty() && starts_.size() < enough_starts &&
               !search_.is_short(starts_.front().node)) {
            for (const Start& start : std::exchange(starts_, {})) {
                for (const TurnSearch::Node& node : search_.children(start.node)) {
                    starts_.push_back({node, start.stands_for});
                }
            }
        }
    }

    [[nodiscard]] Unit units() const override { return starts_.size(); }
    [[nodiscard]] double weight(Unit /*unit*/) const override { return 1; }
    [[nodiscard]] Total value(Unit unit, std::uint64_t /*part*/,
                              const std::stop_token& stop) const override {
        return starts_[unit].stands_for * search_.count(starts_[unit].node, stop);
    }

  private:
    struct Start {
        TurnSearch::Node node;
        unsigned stands_for;
    };

    TurnSearch search_;
    std::vector<Start> starts_;
};

template <Symmetry turn>
Setup set_up_turn(const OpenSquares& open, Kernel /*kernel*/, Resources offered,
                  const std::stop_token& /*stop*/) {
    return {std::make_unique<TurnExecutor>(open, turn), Kernel(), resources_to_search(offered)};
}

constexpr Plan half_turn_plan{.name = "half-turn",
                              .method = Method::backtrack,
                              .set_up = set_up_turn<Symmetry::half_turn>,
                              .is_frozen = false};
constexpr Plan quarter_turn_plan{.name = "quarter-turn",
                                 .method = Method::backtrack,
                                 .set_up = set_up_turn<Symmetry::quarter_turn>,
                                 .is_frozen = false};

}  // namespace

const Plan& plan_for_turn(Symmetry turn) {
    return orbit_size(turn) == 2 ? half_turn_plan : quarter_turn_plan;
}

}  // namespace nqueens
