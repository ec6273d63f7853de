// The solutions through a square are those of the board with a queen given there, so this is a
// series of ordinary counts. square_sums.hpp says which.

#include "nqueens/by_square.hpp"

#include <algorithm>
#include <utility>

#include "base/clock.hpp"
#include "base/refuse.hpp"
#include "board/search_size.hpp"
#include "questions/square_sums.hpp"
#include "run/progress_meter.hpp"

namespace nqueens {
namespace {

/// Runs counts one after another, under one report of progress. They are taken to be equally long:
/// a given queen saves the colour split about what it loses in symmetry.
class CountSeries {
  public:
    CountSeries(const CountOptions& options, std::size_t counts)
        : options_(options), meter_(options.on_progress, static_cast<double>(counts)) {}

    CountResult next(const Board& board) {
        double reached = 0;
        const auto reach = [&](double fraction) {
            if (fraction > reached) meter_.advance(fraction - std::exchange(reached, fraction));
        };
        CountOptions one = options_;
        if (one.on_progress) one.on_progress = [&](const Progress& at) { reach(at.fraction); };
        CountResult result = count(board, one);
        options_.on_start = nullptr;
        if (result.total) reach(1);
        return result;
    }

  private:
    CountOptions options_;
    ProgressMeter meter_;
};

void require_plain_count(const CountOptions& options) {
    if (!options.ledger.empty() || options.shard) {
        refuse("a count by square is many counts, so it cannot keep a ledger or be a shard");
    }
    if (options.unique || options.symmetric != Symmetry::identity) {
        refuse("{} solutions cannot be counted by square", options.unique ? "unique" : "symmetric");
    }
}

}  // namespace

BySquareResult count_by_square(const Board& board, const CountOptions& options) {
    const Stopwatch clock;
    require_plain_count(options);
    require_search_size(board, "count by square a board");
    const SquareSums sums(board);
    CountSeries series(options, sums.to_count().size() + 1);
    BySquareResult result{series.next(board), {}};
    std::optional<Total>& total = result.count.total;

    std::vector<Total> counts(sums.to_count().size());
    for (std::size_t i = 0; i < counts.size() && total.value_or(0) > 0; ++i) {
        Board with_queen = board;
        with_queen.place(sums.to_count()[i]);
        const std::optional<Total> through = series.next(with_queen).total;
        counts[i] = through.value_or(0);
        if (!through) total.reset();
    }
    if (total) {
        result.by_square = sums.complete(*total, counts);
    } else {
        result.count.signature.reset();
        result.count.verified_by.reset();
    }
    result.count.seconds = clock.seconds();
    return result;
}

}  // namespace nqueens
