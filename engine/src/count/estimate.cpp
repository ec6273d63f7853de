#include "count/job.hpp"
#include "run/runner.hpp"
#include "run/threads.hpp"

namespace nqueens {

std::optional<Estimate> estimate(const Board& board, const CountOptions& options) try {
    constexpr double sample_seconds = 3;
    if (options.verify || !options.ledger.empty() || options.shard || options.skip_damaged) {
        throw Error(ErrorCode::bad_input,
                    "an estimate counts nothing, so it cannot verify, keep a ledger or take a "
                    "shard; estimate the whole count alone");
    }
    const Job job = make_job(board, options);
    Sampled sampled;
    with_ample_stack(
        [&] { sampled = sample_cpu_seconds(*job.executor, sample_seconds, options.stop); });
    return Estimate{job.method,          std::string(job.kernel.name),
                    job.threads,         job.executor->units(),
                    sampled.cpu_seconds, sampled.cpu_seconds / job.threads,
                    job.memory_bytes,    std::string(job.plan->name),
                    sampled.uncertainty, job.device};
} catch (const Stopped&) {
    return std::nullopt;
}

}  // namespace nqueens
