#include "api/job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/choose_method.hpp"
#include "backtrack/backtrack_plan.hpp"
#include "board/open_squares.hpp"
#include "nqueens/machine.hpp"
#include "run/threads.hpp"
#include "solve/sparse_plan.hpp"
#include "split/split_plan.hpp"

namespace nqueens {
namespace {

/// What the searches that keep no tables need: the program and its plan, and a stack a thread.
constexpr std::uint64_t program_bytes = 12 << 20;
constexpr std::uint64_t search_thread_bytes = 512 << 10;

void require_size(const Board& board, Method method) {
    const bool may_be_sparse = method == Method::automatic || method == Method::sparse;
    const int most = may_be_sparse && !board.is_empty() ? max_search_size : max_count_size;
    if (board.size() <= most) return;
    throw Error(ErrorCode::bad_input,
                fmt::format("the {} method cannot count a board of {} rows; use 0 to {}",
                            to_string(method), board.size(), most));
}

void fit_search_to_memory(Job& job, std::uint64_t limit_bytes) {
    const std::uint64_t room = limit_bytes - std::min(limit_bytes, program_bytes);
    job.threads =
        static_cast<int>(std::clamp<std::uint64_t>(room / search_thread_bytes, 1, job.threads));
    job.memory_bytes = program_bytes + job.threads * search_thread_bytes;
}

void add_split_plan(Job& job, const OpenSquares& open, std::uint64_t limit_bytes) {
    auto plan = std::make_unique<split::SplitPlan>(open, job.kernel,
                                                   split::Resources{job.threads, limit_bytes});
    job.threads = plan->resources().threads;
    job.memory_bytes = plan->resources().memory_bytes;
    job.plan = std::move(plan);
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
    Job job{options.method, find_kernel(options.kernel), resolve_threads(options.threads), {}};
    require_size(board, job.method);
    const OpenSquares open = open_squares(board);
    if (job.method == Method::automatic) job.method = choose_method(open);

    const std::uint64_t limit_bytes = options.max_memory_bytes.value_or(usable_memory_bytes() / 2);
    if (job.method == Method::split) {
        add_split_plan(job, open, limit_bytes);
    } else if (job.method == Method::sparse) {
        fit_search_to_memory(job, limit_bytes);
        job.kernel = find_kernel("scalar");
        job.plan = make_sparse_plan(open);
    } else {
        fit_search_to_memory(job, limit_bytes);
        job.plan = std::make_unique<backtrack::BacktrackPlan>(open, job.kernel);
    }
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

}  // namespace nqueens
