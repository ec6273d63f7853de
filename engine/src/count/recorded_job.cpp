#include "count/recorded_job.hpp"

#include <fmt/format.h>

#include "count/choose_method.hpp"
#include "count/plans.hpp"

namespace nqueens {
Job job_to_record(const Board& board, CountOptions options) {
    if (options.method == Method::sparse) {
        throw Error(ErrorCode::bad_input,
                    "the sparse method keeps no ledger; use backtrack or split, or drop --ledger");
    }
    if (options.plan.empty() && options.method == Method::automatic &&
        board.size() <= max_count_size) {
        options.method = choose_without_sparse(open_squares(board));
    }
    Job job = make_job(board, options);
    if (job.method == Method::sparse) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("a board of more than {} rows is counted by the sparse method, "
                                "which keeps no ledger; drop --ledger",
                                max_count_size));
    }
    return job;
}

Job job_of(const ledger::Header& header, const std::string& source, CountOptions options) {
    const Plan* const named = find_plan(header.plan);
    if (named == nullptr || !named->is_frozen) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("{} follows the plan '{}', which this release does not know; use a "
                                "newer nqueens",
                                source, header.plan));
    }
    if (options.method != Method::automatic && options.method != named->method) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("{} was counted by {}, not {}; drop --method, or name another file",
                                source, to_string(named->method), to_string(options.method)));
    }
    if (!options.plan.empty() && options.plan != header.plan) {
        throw Error(ErrorCode::bad_input, fmt::format("{} follows the plan {}, not {}", source,
                                                      header.plan, options.plan));
    }
    options.plan = header.plan;
    Job job = make_job(header.board, options);
    if (std::string(job.plan->name) != header.plan || job.executor->units() != header.units) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("{} has {} units of {} where this release has {} of {}; use the "
                                "build that wrote it",
                                source, header.units, header.plan, job.executor->units(),
                                std::string(job.plan->name)));
    }
    return job;
}

CountResult blank_result(const Job& job) {
    CountResult result;
    result.method = job.method;
    result.plan = job.plan->name;
    result.kernel = job.kernel.name;
    result.threads = job.threads;
    return result;
}

}  // namespace nqueens
