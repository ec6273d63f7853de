#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <span>
#include <vector>

#include "plan/picker.hpp"

namespace nqueens {

/// A random number below `bound`, each exactly as likely. The standard library's distributions
/// would not do, as they differ from one library to the next.
[[nodiscard]] Total random_below(Total bound, std::mt19937_64& random);

/// A round of random tickets. Running the units that have them finds their solutions.
class Draws final : public Executor {
  public:
    /// `first_tickets` has each unit's first ticket among all the board's, and then their number.
    Draws(const Picker& picker, int rows, std::span<const Total> first_tickets, std::size_t draws,
          std::mt19937_64& random);

    /// Those that have a ticket, in the picker's order, which shares the most between them.
    [[nodiscard]] std::vector<Unit> units_drawn() const;

    [[nodiscard]] Unit units() const override { return picker_.units(); }
    [[nodiscard]] double weight(Unit unit) const override { return picker_.weight(unit); }
    [[nodiscard]] Total value(Unit unit, std::uint64_t part,
                              const std::stop_token& stop) const override;

    /// That of the draw with this number, once those units have run.
    [[nodiscard]] Columns solution(std::size_t draw) const;

  private:
    struct Group {
        std::vector<Total> tickets{};
        mutable std::vector<std::uint8_t> solutions{};  ///< Written by the group's own task alone.
    };

    struct Draw {
        const Group* group;
        std::uint32_t place;
        Symmetry symmetry;
    };

    const Picker& picker_;
    int rows_;
    std::map<Unit, Group> groups_;
    std::vector<Draw> draws_;
};

}  // namespace nqueens
