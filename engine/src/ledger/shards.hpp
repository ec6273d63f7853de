#pragma once

#include <set>
#include <vector>

#include "ledger/tally.hpp"

namespace nqueens::ledger {

/// Shards that between them hold every missing unit, given the one in each of the `ledgers`'
/// headers. One that was started is named as it is, so that its ledger can resume, unless it has
/// been cut up. The rest are named as finely as any was started.
[[nodiscard]] std::vector<Shard> missing_shards(const Tally& tally,
                                                const std::multiset<Shard>& ledgers);

}  // namespace nqueens::ledger
