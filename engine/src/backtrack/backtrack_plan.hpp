#pragma once

#include <span>
#include <vector>

#include "backtrack/edges.hpp"
#include "plan/plan.hpp"

namespace nqueens::backtrack {

/// The search tree cut at its first two rows. Such prefixes are few and uneven, so a unit fixes the
/// bottom row's queen too. docs/plans.md defines the numbering.
class BacktrackPlan final : public Plan {
  public:
    /// The columns of a unit's three queens.
    struct Prefix {
        int top, second, bottom;
    };

    /// `fold` is off only to test the folding against its absence.
    BacktrackPlan(const OpenSquares& open, Kernel kernel, bool fold = true);

    [[nodiscard]] std::string name() const override { return "backtrack-1"; }
    [[nodiscard]] Unit units() const override { return units_.size(); }
    [[nodiscard]] double weight(Unit unit) const override;
    [[nodiscard]] std::uint64_t parts(Unit unit) const override;
    [[nodiscard]] Total value(Unit unit, std::uint64_t part,
                              const std::stop_token& stop) const override;

    [[nodiscard]] Prefix prefix(Unit unit) const { return units_[unit].prefix; }

  private:
    struct Entry {
        Prefix prefix;
        std::span<const EdgeOrbit> orbits;  ///< Those searched with these top and bottom queens.
        Total breadth;
    };

    void add_units(std::span<const EdgeOrbit> orbits);
    void choose_parts();
    [[nodiscard]] Total count_branch(Position position, std::uint64_t branch,
                                     const std::stop_token& stop) const;

    Position board_;
    Search search_;
    std::vector<EdgeOrbit> orbits_;
    std::vector<Entry> units_;
    /// A part is a whole unit if that is no broader than this. Otherwise it is one of the unit's
    /// orbits, with the queens of `cut_rows_` more rows.
    Total broadest_whole_ = ~Total{0};
    int cut_rows_ = 0;
    std::uint64_t branches_ = 1;
};

}  // namespace nqueens::backtrack
