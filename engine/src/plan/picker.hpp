#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nqueens/board.hpp"
#include "plan/executor.hpp"

namespace nqueens {

/// An executor that can name the solutions that it counts.
///
/// A unit worth V has the tickets 0 to V - 1, and each ticket belongs to a solution. A plan that
/// folds the board gives several tickets to a solution that stands for several. Which ticket is
/// whose depends on the board alone, never on the kernel or on how a unit is cut into parts.
class Picker : public Executor {
  public:
    /// The solutions of one ticket or more, which are in ascending order and may repeat. Each is
    /// one byte a row, the column of its queen. Takes about as long as the unit, however many they
    /// are.
    [[nodiscard]] virtual std::vector<std::uint8_t> pick(Unit unit, std::span<const Total> tickets,
                                                         const std::stop_token& stop) const = 0;

    /// The symmetries that the plan folds by. Taken under each of them, the solutions of all the
    /// tickets hold every solution of the board equally often.
    [[nodiscard]] virtual std::vector<Symmetry> folded_by() const { return {Symmetry::identity}; }
};

}  // namespace nqueens
