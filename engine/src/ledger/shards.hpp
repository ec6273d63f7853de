#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "ledger/tally.hpp"

namespace nqueens::ledger {

/// The piece of `whole` that a ledger's name gives, such as 9/16 for "q24-9-of-16.ledger". If it
/// gives none, `whole`.
[[nodiscard]] Shard piece_in_name(const std::filesystem::path& file, Shard whole);

/// Shards that between them hold every missing unit. One that was started is named as it is, so
/// that its ledger can resume, unless it has been cut up. The rest are cut as their neighbours
/// were.
[[nodiscard]] std::vector<Shard> missing_shards(const Tally& tally, const std::set<Shard>& started);

}  // namespace nqueens::ledger
