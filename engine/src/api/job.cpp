#include "api/job.hpp"

#include <fmt/core.h>

#include "backtrack/backtrack_plan.hpp"
#include "board/open_squares.hpp"
#include "run/threads.hpp"

namespace nqueens {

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
    if (board.size() > max_count_size) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("cannot count a board of {} rows; use 0 to {}", board.size(),
                                max_count_size));
    }
    Job job{Method::backtrack, find_kernel(options.kernel), resolve_threads(options.threads), {}};
    job.plan = std::make_unique<backtrack::BacktrackPlan>(open_squares(board), job.kernel);
    return job;
}

}  // namespace nqueens
