#pragma once

// Counts that have to know which units are done, and not only their sum.

#include "count/job.hpp"
#include "nqueens/cluster.hpp"

namespace nqueens {

/// Starts or resumes `options.ledger`. `transport` may be empty.
[[nodiscard]] CountResult count_with_ledger(const Board& board, const CountOptions& options,
                                            const Transport& transport);

/// Shares `job` with the workers, and keeps no ledger.
[[nodiscard]] CountResult count_with_workers(const Board& board, const Job& job,
                                             const CountOptions& options,
                                             const Transport& transport);

}  // namespace nqueens
