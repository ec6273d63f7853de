#pragma once

#include <vector>

#include "methods/backtrack/frozen/numbering.hpp"
#include "methods/backtrack/search.hpp"
#include "plan/picker.hpp"
#include "plan/plan.hpp"

namespace nqueens::backtrack {

/// Computes the units that `Numbering` defines, the long ones in parts.
class BacktrackExecutor final : public Picker {
  public:
    BacktrackExecutor(const OpenSquares& open, Kernel kernel, bool fold = true,
                      const std::stop_token& stop = {});

    [[nodiscard]] Unit units() const override { return cuts_.size() * numbering.slices; }
    [[nodiscard]] double weight(Unit unit) const override;
    [[nodiscard]] double cycles_per_weight() const override { return cycles_per_weight_; }
    [[nodiscard]] std::uint64_t parts(Unit unit) const override;
    [[nodiscard]] Total value(Unit unit, std::uint64_t part,
                              const std::stop_token& stop) const override;
    [[nodiscard]] std::vector<std::uint8_t> pick(Unit unit, std::span<const Total> tickets,
                                                 const std::stop_token& stop) const override;
    [[nodiscard]] std::vector<Symmetry> folded_by() const override { return numbering.group; }

    const Numbering numbering;

  private:
    /// A unit's orbits are dealt into `groups`. A part is one of those with the queens of `rows`
    /// more rows, which have `branches` places.
    struct Cut {
        std::uint32_t groups = 1;
        std::uint8_t rows = 0;
        std::uint32_t branches = 1;
    };

    Search search_;
    double cycles_per_weight_ = 0;
    std::vector<Cut> cuts_;  ///< By prefix.
};

/// About how many processor cycles a count takes, folded by the symmetries that the board has.
[[nodiscard]] double expected_cycles(const OpenSquares& open);

extern const Plan backtrack_1;

}  // namespace nqueens::backtrack
