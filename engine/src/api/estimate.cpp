#include "api/job.hpp"
#include "run/sampler.hpp"

namespace nqueens {

std::optional<Estimate> estimate(const Board& board, const CountOptions& options) try {
    constexpr double sample_seconds = 3;
    const Job job = make_job(board, options);
    const double cpu_seconds = sample_cpu_seconds(*job.plan, sample_seconds, options.stop);
    return Estimate{job.method,  std::string(job.kernel.name), job.threads,     job.plan->units(),
                    cpu_seconds, cpu_seconds / job.threads,    job.memory_bytes};
} catch (const Stopped&) {
    return std::nullopt;
}

}  // namespace nqueens
