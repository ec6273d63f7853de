#include "benchmark/rounds.hpp"

#include <algorithm>

#include "base/clock.hpp"
#include "benchmark/timing.hpp"
#include "nqueens/machine.hpp"
#include "run/runner.hpp"

namespace nqueens::bench {
namespace {

/// Bundles of 5 to 10 ms: few enough to hand out to 256 threads, and short beside a run.
constexpr double bundles_per_round = 48;

}  // namespace

Rounds::Rounds(const Executor& count) : count_(count), bundles_(1) {
    double whole_weight = 0;
    for (Unit unit = 0; unit < count.units(); ++unit) whole_weight += count.weight(unit);
    for (auto unit = count.next_unit(std::nullopt); unit; unit = count.next_unit(unit)) {
        const std::uint64_t parts = count.parts(*unit);
        for (std::uint64_t part = 0; part < parts; ++part) {
            if (bundles_.back().weight >= whole_weight / bundles_per_round) bundles_.emplace_back();
            bundles_.back().parts.push_back({*unit, part});
            bundles_.back().weight += count.weight(*unit) / static_cast<double>(parts);
        }
    }
}

Total Rounds::value(Unit unit, std::uint64_t /*part*/, const std::stop_token& stop) const {
    Total sum = 0;
    for (const Part& part : bundles_[unit % bundles()].parts) {
        sum += count_.value(part.unit, part.index, stop);
    }
    return sum;
}

std::optional<Lap> RoundTimer::run(int threads, double seconds, const std::stop_token& stop,
                                   const std::function<void()>& on_bundle) {
    const Stopwatch clock;
    const Unit bundles = rounds_.bundles();
    Unit handed_out = 0;
    const auto rounds_begun = [&] {
        return static_cast<double>(handed_out) / static_cast<double>(bundles);
    };
    const auto next_bundle = [&]() -> std::optional<Unit> {
        const bool is_between_rounds = handed_out > 0 && handed_out % bundles == 0;
        // Stops if the time would be up before the middle of another round.
        if (is_between_rounds && clock.seconds() * (1 + 0.5 / rounds_begun()) >= seconds) {
            return std::nullopt;
        }
        return handed_out++;
    };
    double cpu_seconds = 0;
    const auto check = [&](const UnitResult& done) {
        std::optional<Total>& known = values_[done.unit % bundles];
        if (known && *known != done.value) throw_faulty("two rounds of the same count disagree");
        known = done.value;
        cpu_seconds += done.cpu_seconds;
        on_bundle();
    };
    const UnitsRun ran = run_units(rounds_, {next_bundle, check}, threads, stop);
    if (!ran.is_whole) return std::nullopt;
    const double elapsed = clock.seconds();

    Total total = 0;
    for (const std::optional<Total>& value : values_) total += value.value();
    if (total != expected_) throw_faulty("two ways of counting disagree");
    const int cores = std::min(ran.threads, usable_cores());
    return Lap{elapsed / rounds_begun(), std::min(cpu_seconds / (cores * elapsed), 1.0),
               ran.threads};
}

}  // namespace nqueens::bench
