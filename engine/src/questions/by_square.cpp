// The solutions through a square are those of the board with a queen given there, so this is a
// series of ordinary counts. square_sums.hpp says which.

#include "nqueens/by_square.hpp"

#include "base/clock.hpp"
#include "base/refuse.hpp"
#include "questions/square_sums.hpp"
#include "run/progress_meter.hpp"

namespace nqueens {
namespace {

void require_plain_count(const CountOptions& options) {
    if (!options.ledger.empty() || options.shard) {
        refuse("a count by square is many counts, so it cannot keep a ledger or be a shard");
    }
    if (options.device != "cpu") refuse("a count by square gives queens, so it needs the CPU");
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
    // The counts are taken to be equally long: a given queen saves the colour split about what it
    // loses in symmetry.
    ProgressMeter meter(options.on_progress, static_cast<double>(sums.to_count().size() + 1));
    double counts_done = 0;
    CountOptions each = options;
    const auto report = [&](const Progress& at) {
        if (at.seconds_left) meter.expect(at.elapsed_seconds + *at.seconds_left);
        meter.reach(counts_done + at.fraction);
    };
    if (each.on_progress) each.on_progress = report;
    BySquareResult result{count(board, each), {}};
    each.on_start = nullptr;
    std::optional<Total>& total = result.count.total;

    std::vector<Total> counts(sums.to_count().size());
    for (std::size_t i = 0; i < counts.size() && total.value_or(0) > 0; ++i) {
        Board with_queen = board;
        with_queen.place(sums.to_count()[i]);
        meter.reach(++counts_done);
        const std::optional<Total> through = count(with_queen, each).total;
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
