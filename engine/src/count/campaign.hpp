#pragma once

#include "count/job.hpp"

namespace nqueens {

/// The job of a shard that has no ledger yet. Shards merge only within a plan, so unless `options`
/// name one, it follows the ledgers of the same board in its folder. Throws as `make_job` does, and
/// if those ledgers leave a choice.
[[nodiscard]] Job job_of_new_shard(const Board& board, const CountOptions& options);

}  // namespace nqueens
