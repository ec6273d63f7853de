#include "api/recorded_job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "api/choose_method.hpp"

namespace nqueens {
namespace {

struct NamedPlan {
    std::string_view name;
    Method method;
};

/// Every plan that a released ledger can name, so none is ever taken out. When a method moves on
/// to a new plan, `job_of` has to go on building the old one for the old name.
constexpr std::array named_plans{
    NamedPlan{"backtrack-1", Method::backtrack},
    NamedPlan{"split-1", Method::split},
};

}  // namespace

Job job_to_record(const Board& board, CountOptions options) {
    if (options.method == Method::sparse) {
        throw Error(ErrorCode::bad_input,
                    "the sparse method keeps no ledger; use backtrack or split, or drop --ledger");
    }
    if (options.method == Method::automatic && board.size() <= max_count_size) {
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
    const auto* const named = std::ranges::find(named_plans, header.plan, &NamedPlan::name);
    if (named == named_plans.end()) {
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
    options.method = named->method;
    Job job = make_job(header.board, options);
    if (job.plan->name() != header.plan || job.plan->units() != header.units) {
        throw Error(
            ErrorCode::bad_input,
            fmt::format("{} has {} units of {} where this release has {} of {}; use the "
                        "build that wrote it",
                        source, header.units, header.plan, job.plan->units(), job.plan->name()));
    }
    return job;
}

CountResult blank_result(const Job& job) {
    CountResult result;
    result.method = job.method;
    result.kernel = job.kernel.name;
    result.threads = job.threads;
    return result;
}

}  // namespace nqueens
