#pragma once

#include <string>

#include "count/job.hpp"
#include "ledger/header.hpp"

namespace nqueens {

/// The job that starts a new ledger. Throws as `make_job` does, and if the method keeps no ledger.
[[nodiscard]] Job job_to_record(const Board& board, CountOptions options);

/// The job that `header` describes, with the plan that it names. Throws Error, naming `source`,
/// if this release has no such plan, or if `options` ask for another method.
[[nodiscard]] Job job_of(const ledger::Header& header, const std::string& source,
                         CountOptions options);

/// A result that says how `job` runs, and has no total yet.
[[nodiscard]] CountResult blank_result(const Job& job);

}  // namespace nqueens
