#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <stop_token>
#include <vector>

#include "ledger/header.hpp"
#include "ledger/tally.hpp"

namespace nqueens::ledger {

/// The shards that were started in `files`: those of their headers, given as `shards`, and the
/// pieces that copies have gone on as. Throws Stopped.
[[nodiscard]] std::set<Shard> started_shards(std::span<const std::filesystem::path> files,
                                             std::span<const Shard> shards, const Header& job,
                                             const Tally& tally, const std::stop_token& stop);

/// Shards that between them hold every missing unit. One that was started is named as it is, so
/// that its ledger can resume, unless it has been cut up. The rest are cut as their neighbours
/// were.
[[nodiscard]] std::vector<Shard> missing_shards(const Tally& tally, const std::set<Shard>& started);

}  // namespace nqueens::ledger
