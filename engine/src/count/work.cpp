#include "base/refuse.hpp"
#include "count/job.hpp"
#include "ledger/record.hpp"
#include "nqueens/cluster.hpp"
#include "run/runner.hpp"
#include "run/threads.hpp"

namespace nqueens {

// A job and a result travel as a ledger's header and record, whose checks then guard the wire too.
int work(std::string_view job, const WorkerOptions& options) try {
    if (!options.next_unit || !options.on_result) refuse("a worker needs next_unit and on_result");
    const std::string source = "the coordinator's job";
    const ledger::Header header = ledger::parse_header(job, source);
    const Job here = job_of(header, source,
                            {.kernel = options.kernel,
                             .threads = options.threads,
                             .max_memory_bytes = options.max_memory_bytes,
                             .stop = options.stop,
                             .device = options.device});
    if (options.on_start) options.on_start(start_of(here));
    prove_kernel(here);

    const auto next_unit = [&] {
        std::optional<Unit> unit;
        call_back([&] { unit = options.next_unit(); });
        if (!unit || *unit < header.units) return unit;
        refuse("{} has no unit {}; pass on only what it hands out", source, *unit);
    };
    const std::string fingerprint = header.fingerprint();
    const auto on_unit = [&](const UnitResult& done) {
        call_back([&] { options.on_result(ledger::record_line(fingerprint, done)); });
    };
    return run_units(*here.executor, {next_unit, on_unit}, here.threads, options.stop).threads;
} catch (const Stopped&) {
    return 0;
}

}  // namespace nqueens
