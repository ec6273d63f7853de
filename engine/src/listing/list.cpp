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
class ListMeter {
  public:
    explicit ListMeter(const ListOptions& options) : options_(options) {}

    void reach(const Columns& latest) {
        double fraction = 0;
        for (std::size_t row = latest.size(); row-- > 0;) {
            fraction = (fraction + latest[row]) / static_cast<double>(latest.size());
        }
        // The least of eight images comes early.
        if (options_.unique) fraction = 1 - std::pow(1 - fraction, 8);
        if (meter_) {
            meter_->advance(fraction - reached_);
        } else if (fraction < 1) {
            meter_.emplace(options_.on_progress, 1 - fraction);
        }
        reached_ = fraction;
    }

  private:
    const ListOptions& options_;
    std::optional<ProgressMeter> meter_;
    double reached_ = 0;
};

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
    ListMeter meter(options);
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
        meter.reach(columns);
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
