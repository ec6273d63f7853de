#include <algorithm>
#include <cmath>
#include <optional>

#include "base/stop.hpp"
#include "board/search_size.hpp"
#include "count/classes.hpp"
#include "listing/list_jobs.hpp"
#include "nqueens/solutions.hpp"
#include "run/progress_meter.hpp"
#include "run/threads.hpp"

namespace nqueens {
namespace {

/// The order is lexicographic, so the latest solution, read as a fraction in base N, says roughly
/// how far a listing has come.
double share_before(const Columns& latest, bool unique) {
    double share = 0;
    for (std::size_t row = latest.size(); row-- > 0;) {
        share = (share + latest[row]) / static_cast<double>(latest.size());
    }
    // The least of eight images comes early.
    return unique ? 1 - std::pow(1 - share, 8) : share;
}

}  // namespace

ListResult list(const Board& board, const OnSolution& on_solution, const ListOptions& options) try {
    require_search_size(board, "list a board");
    if (options.unique) require_empty_for_unique(board);
    const int threads = resolve_threads(options.threads);
    const Kernel kernel = find_kernel(options.kernel);
    const OpenSquares open = open_squares(board);
    listing::Skipper skipper(options);
    NextJob next_job;
    if (options.symmetric != Symmetry::identity) {
        next_job = listing::symmetric_jobs(open, options.unique, options.symmetric);
    }
    // The one solution of no rows has no bytes to travel as.
    if (open.empty()) {
        if (options.skip > 0) return {};
        return {1, on_solution({}) ? Ending::exhausted : Ending::declined};
    }
    if (!next_job) next_job = listing::plain_jobs(open, options.unique, kernel, skipper);

    ListResult result;
    std::optional<ProgressMeter> meter;
    double first_share = 0;
    Columns columns(board.size());
    const auto unpack = [&](OrderedOutput::Bytes bytes) {
        bytes = bytes.subspan(skipper.drop(bytes.size() / columns.size()) * columns.size());
        if (bytes.empty()) return true;
        for (; !bytes.empty(); bytes = bytes.subspan(columns.size())) {
            if (options.stop.stop_requested()) return false;
            std::ranges::copy(bytes.first(columns.size()), columns.begin());
            ++result.solutions;
            if (on_solution(columns)) continue;
            result.ending = Ending::declined;
            return false;
        }
        if (options.on_pause) options.on_pause();
        if (const double share = share_before(columns, options.unique); meter) {
            meter->reach(share - first_share);
        } else if (share < 1) {
            first_share = share;
            meter.emplace(options.on_progress, 1 - share);
        }
        return true;
    };
    const Ending ending = run_in_order(threads, next_job, unpack, options.stop);
    if (ending != Ending::exhausted && result.ending != Ending::declined) {
        result.ending = Ending::stopped;
    }
    return result;
} catch (const Stopped&) {
    return {0, Ending::stopped};
}

}  // namespace nqueens
