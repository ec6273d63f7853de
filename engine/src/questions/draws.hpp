#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "plan/picker.hpp"

namespace nqueens {

/// A random number below `bound`, each exactly as likely. The standard library's distributions
/// would not do, as they differ from one library to the next.
[[nodiscard]] Total random_below(Total bound, std::mt19937_64& random);

/// A round of random tickets. Running it finds their solutions: each of its units is one of the
/// picker's that has some of the tickets.
class Draws final : public Executor {
  public:
    /// `first_tickets` has each unit's first ticket among all the board's, and then their number.
    Draws(const Picker& picker, int rows, std::span<const Total> first_tickets, std::size_t draws,
          std::mt19937_64& random);

    [[nodiscard]] Unit units() const override { return groups_.size(); }
    [[nodiscard]] double weight(Unit unit) const override {
        return picker_.weight(groups_[unit].unit);
    }
    [[nodiscard]] Total value(Unit unit, std::uint64_t part,
                              const std::stop_token& stop) const override;

    /// That of the draw with this number, once every unit has run.
    [[nodiscard]] Columns solution(std::size_t draw) const;

  private:
    struct Group {
        Unit unit;
        std::vector<Total> tickets{};
        mutable std::vector<std::uint8_t> solutions{};  ///< Written by the group's own task alone.
    };

    struct Draw {
        std::uint32_t group, place;
        Symmetry symmetry;
    };

    const Picker& picker_;
    int rows_;
    std::vector<Group> groups_;
    std::vector<Draw> draws_;
};

}  // namespace nqueens
