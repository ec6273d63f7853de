#include "ledger/tally.hpp"

#include <cassert>

#include "plan/signature.hpp"

namespace nqueens::ledger {

bool Tally::add(const UnitResult& result) {
    assert(result.unit < units());
    if (has(result.unit)) return false;
    if (result.value > ~sum_) {
        throw Error(ErrorCode::damaged,
                    "the recorded values add up to 2^128 or more, which no count reaches; find "
                    "the false ones with merge --audit on each ledger");
    }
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
    for (Unit unit = shard.index; unit < units(); unit += shard.count) done += has(unit) ? 1 : 0;
    return done;
}

double Tally::weight_done_in(Shard shard, const Executor& plan) const {
    double weight = 0;
    Unit unseen = done_count_;
    for (Unit unit = shard.index; unit < units() && unseen > 0; unit += shard.count) {
        if (!has(unit)) continue;
        weight += plan.weight(unit);
        --unseen;
    }
    return weight;
}

void Tally::conclude(CountResult& result) const {
    if (done_count_ != units()) return;
    result.total = sum_;
    result.signature = signature_;
}

}  // namespace nqueens::ledger
