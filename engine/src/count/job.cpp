#include "count/job.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "board/open_squares.hpp"
#include "count/choose_method.hpp"
#include "count/plans.hpp"
#include "nqueens/machine.hpp"
#include "run/threads.hpp"

namespace nqueens {
namespace {

void require_size(const Board& board, Method method) {
    const bool may_be_sparse = method == Method::automatic || method == Method::sparse;
    const int most = may_be_sparse && !board.is_empty() ? max_search_size : max_count_size;
    if (board.size() <= most) return;
    throw Error(ErrorCode::bad_input,
                fmt::format("the {} method cannot count a board of {} rows; use 0 to {}",
                            to_string(method), board.size(), most));
}

}  // namespace

std::string_view to_string(Method method) noexcept {
    switch (method) {
        case Method::automatic: break;
        case Method::backtrack: return "backtrack";
        case Method::split: return "split";
        case Method::sparse: return "sparse";
    }
    return "auto";
}

Job make_job(const Board& board, const CountOptions& options) {
    Job job{options.method, find_kernel(options.kernel), resolve_threads(options.threads)};
    if (!options.plan.empty()) {
        job.plan = find_plan(options.plan);
        if (job.plan == nullptr) {
            throw Error(ErrorCode::bad_input,
                        fmt::format("there is no plan '{}'; use one of {}", options.plan,
                                    fmt::join(available_plans(), ", ")));
        }
        if (job.method != Method::automatic && job.method != job.plan->method) {
            throw Error(ErrorCode::bad_input, fmt::format("{} is no plan of the {} method",
                                                          options.plan, to_string(job.method)));
        }
        job.method = job.plan->method;
    }
    require_size(board, job.method);
    const OpenSquares open = open_squares(board);
    if (job.method == Method::automatic) job.method = choose_method(open);

    const std::uint64_t limit_bytes = options.max_memory_bytes.value_or(usable_memory_bytes() / 2);
    if (job.plan == nullptr) {
        job.plan = options.shard ? &first_plan(job.method) : &fastest_plan(job.method, open);
    }
    Setup setup = job.plan->set_up(open, job.kernel, {job.threads, limit_bytes}, {});
    job = {job.method,
           setup.kernel,
           setup.resources.threads,
           job.plan,
           std::move(setup.executor),
           setup.resources.memory_bytes};
    if (job.memory_bytes > limit_bytes) {
        throw Error(options.max_memory_bytes ? ErrorCode::bad_input : ErrorCode::system,
                    fmt::format("the {0} method needs {1} MiB for this board, and the memory limit "
                                "is {2}; raise it to {1}M or more",
                                to_string(job.method), (job.memory_bytes >> 20) + 1,
                                limit_bytes >> 20 > 0 ? fmt::format("{} MiB", limit_bytes >> 20)
                                                      : fmt::format("{} bytes", limit_bytes)));
    }
    return job;
}

void prove_kernel(const Job& job) {
    if (job.kernel.is_scalar() || job.plan->proves(job.kernel)) return;
    throw Error(ErrorCode::mismatch,
                fmt::format("the {} kernel disagrees with the scalar one on a small board, so "
                            "it is not trusted here; run the self-test, or use --kernel scalar",
                            job.kernel.name));
}

}  // namespace nqueens
