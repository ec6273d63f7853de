#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ledger/header.hpp"
#include "nqueens/count.hpp"
#include "plan/plan.hpp"

namespace nqueens {

/// A count with its options checked and its defaults filled in, ready for the runner.
struct Job {
    Method method;
    Kernel kernel;
    int threads;
    const Plan* plan = nullptr;
    std::unique_ptr<Executor> executor{};
    std::uint64_t memory_bytes = 0;  ///< What the whole process is expected to need at most.
    /// What planning found to warn of. It waits here, as `on_start` is the first callback.
    std::vector<std::string> warnings{};
    std::string device{};
};

/// What `make_job` throws if it is stopped.
struct StoppedPlanning : Stopped {
    CountResult result;  ///< How the job would have run.
};

/// Throws Error if an option is out of range, or the board does not suit the method, the memory or
/// a ledger.
[[nodiscard]] Job make_job(const Board& board, const CountOptions& options);

/// The job that `header` describes. Throws Error, naming `source`, if this release has no such
/// plan, or if `options` ask for another.
[[nodiscard]] Job job_of(const ledger::Header& header, const std::string& source,
                         CountOptions options);

/// The job that goes on with the options' ledger, which starts with `found`. Throws as `job_of`.
[[nodiscard]] Job job_to_resume(const ledger::Header& found, const Board& board,
                                const CountOptions& options);
/// Shards merge only within a plan, so unless `options` name one, a new shard follows the ledgers
/// of the same board in its folder. Throws as `make_job` does, and if those leave a choice.
[[nodiscard]] Job job_of_new_ledger(const Board& board, CountOptions options);

[[nodiscard]] CountStart start_of(const Job& job);

/// A result that names the method, plan and kernel of `job`. No thread but the caller's has run
/// yet.
[[nodiscard]] CountResult blank_result(const Job& job);

/// Tries the job's plan and kernel on small boards, before a faulty processor or a miscompiled
/// kernel can put a wrong value on record. Takes milliseconds.
void prove_kernel(const Job& job);

/// Throws Error unless the board is empty: only then do all eight symmetries keep its solutions.
void require_empty_for_unique(const Board& board);

/// Sorts the `total` solutions of the empty board of `size` rows into classes: all of them, or
/// those that `fixed_by` leaves unchanged. Throws Stopped, and Error if the total cannot be divided
/// so.
[[nodiscard]] Classes count_classes(int size, Total total, int threads, const std::stop_token& stop,
                                    Symmetry fixed_by = Symmetry::identity);

}  // namespace nqueens
