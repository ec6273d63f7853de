#include "ledger/tally.hpp"

#include <cassert>

#include "base/refuse.hpp"
#include "plan/frozen/unit.hpp"

namespace nqueens::ledger {

bool Tally::add(const UnitResult& result) {
    assert(result.unit < units());
    if (has(result.unit)) return false;
    if (result.value > ~sum_) {
        throw_error(ErrorCode::damaged,
                    "the recorded values add up to 2^128 or more, which no count reaches; find "
                    "the false ones by an audit of each ledger");
    }
    if (result.unit >= done_.size()) done_.resize(result.unit + 1);
    done_[result.unit] = true;
    ++done_count_;
    sum_ += result.value;
    signature_ += signature_of(result.unit, result.value);
    cpu_seconds_ += result.cpu_seconds;
    return true;
}

Unit Tally::units_in(Shard shard) const {
    return shard.index < units() ? (units() - shard.index - 1) / shard.count + 1 : 0;
}

Unit Tally::done_in(Shard shard) const {
    if (shard.count == 1) return done_count_;
    Unit done = 0;
    for (Unit unit = shard.index; unit < done_.size(); unit += shard.count)
        done += has(unit) ? 1 : 0;
    return done;
}

double Tally::weight_done_in(Shard shard, const Executor& plan) const {
    double weight = 0;
    for (Unit unit = shard.index; unit < done_.size(); unit += shard.count) {
        if (has(unit)) weight += plan.weight(unit);
    }
    return weight;
}

}  // namespace nqueens::ledger
