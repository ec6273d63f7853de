#include "nqueens/count.hpp"

#include "api/job.hpp"
#include "plan/signature.hpp"
#include "run/progress_meter.hpp"
#include "run/runner.hpp"

namespace nqueens {

CountResult count(const Board& board, const CountOptions& options) {
    const Stopwatch clock;
    const Job job = make_job(board, options);
    ProgressMeter meter(options.on_progress, total_weight(*job.plan));
    Total total = 0;
    std::uint64_t signature = 0;
    const UnitStream stream{every_unit(*job.plan),
                            [&](const UnitResult& done) {
                                total += done.value;
                                signature += signature_of(done.unit, done.value);
                            },
                            [&](double weight) { meter.advance(weight); }};

    CountResult result;
    if (run_units(*job.plan, stream, job.threads, options.stop)) {
        result.total = total;
        result.signature = signature;
    }
    result.method = job.method;
    result.kernel = job.kernel.name;
    result.threads = job.threads;
    result.seconds = clock.seconds();
    return result;
}

}  // namespace nqueens
