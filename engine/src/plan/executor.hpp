#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "base/clock.hpp"
#include "base/stop.hpp"
#include "plan/frozen/unit.hpp"

namespace nqueens {

struct UnitResult {
    Unit unit = 0;
    Total value = 0;
    double cpu_seconds = 0;
};

/// Computes the units of one plan on one board.
///
/// The number of units and the value of each are the plan's definition, which an executor takes
/// from its method's `frozen/` folder. Everything else here is advice, and may follow the machine.
/// Any function may be called from many threads at once.
class Executor {
  public:
    virtual ~Executor() = default;

    [[nodiscard]] virtual Unit units() const = 0;

    /// Roughly what the unit costs beside the plan's others. At least 1.
    [[nodiscard]] virtual double weight(Unit unit) const = 0;

    /// Roughly how many processor cycles a weight of 1 takes, by the method's model, or 0 if it has
    /// none. It may take milliseconds, where timing a part may take hours.
    [[nodiscard]] virtual double cycles_per_weight() const { return 0; }

    /// How many pieces of about equal weight the unit is computed in. At least 1.
    [[nodiscard]] virtual std::uint64_t parts(Unit /*unit*/) const { return 1; }

    /// One part's share of the unit's value. Throws Stopped soon after `stop` is requested.
    [[nodiscard]] virtual Total value(Unit unit, std::uint64_t part,
                                      const std::stop_token& stop) const = 0;

    /// For an estimate: the processor time that a part takes in a whole run. If the part may be too
    /// long to wait for, only the piece that `draw` picks is timed.
    [[nodiscard]] virtual double time_part(Unit unit, std::uint64_t part, std::uint64_t /*draw*/,
                                           const std::stop_token& stop) const {
        const double start = thread_cpu_seconds();
        static_cast<void>(value(unit, part, stop));
        return thread_cpu_seconds() - start;
    }

    /// The clock that `time_part` reads, in seconds.
    [[nodiscard]] virtual double clock() const { return thread_cpu_seconds(); }

    /// The weight already done within the parts that are under way, where those may be long.
    [[nodiscard]] virtual double weight_under_way() const { return 0; }

    /// The order that computes all the units fastest: the first, or the one after `previous`.
    [[nodiscard]] virtual std::optional<Unit> next_unit(std::optional<Unit> previous) const {
        const Unit next = previous ? *previous + 1 : 0;
        return next < units() ? std::optional(next) : std::nullopt;
    }

    /// How many shared tables are worth building side by side before the first unit.
    /// `value` builds any that it misses, so a caller may skip them.
    [[nodiscard]] virtual std::uint64_t preparations() const { return 0; }
    virtual void prepare(std::uint64_t /*index*/, const std::stop_token& /*stop*/) const {}
};

/// A larger plan is weighed from an even sample. A prime, so as not to fall in step with the
/// numbering.
inline constexpr Unit most_weighed_units = 65521;

/// A whole unit's value, on the calling thread.
[[nodiscard]] inline Total unit_value(const Executor& plan, Unit unit,
                                      const std::stop_token& stop = {}) {
    Total sum = 0;
    for (std::uint64_t part = 0, parts = plan.parts(unit); part < parts; ++part) {
        sum += plan.value(unit, part, stop);
    }
    return sum;
}

}  // namespace nqueens
