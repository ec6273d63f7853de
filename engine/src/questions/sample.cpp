// Fair draws from a count. The board is counted unit by unit, which gives out one ticket for each
// solution (plan/picker.hpp). A draw is a random ticket: the units' values say which unit has it,
// and that unit is computed again to find its solution. A folded count sees only one image of most
// solutions, so a draw also turns the board by a random one of its symmetries.

#include "nqueens/sample.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/refuse.hpp"
#include "count/job.hpp"
#include "questions/draws.hpp"
#include "run/progress_meter.hpp"
#include "run/runner.hpp"

namespace nqueens {
namespace {

/// A round of draws costs about a count at most, and some 60 bytes a draw besides the solution.
constexpr std::uint64_t draws_per_round = 1 << 18;
/// An empty board of fewer rows is sampled faster by the backtracker.
constexpr int least_to_split = 13;

/// Refuses a count that nobody would wait for, and tells of a long one.
Job job_to_sample(const Board& board, const SampleOptions& options) {
    constexpr double long_seconds = 10;
    constexpr double year_seconds = 365.25 * 24 * 3600;
    require_search_size(board, "sample a board");
    if (board.is_empty() && board.size() > max_count_size) {
        refuse(
            "a fair sample needs a count of the board, and an empty one of more than {} rows "
            "cannot be counted; sample a smaller board, or give it queens or blocks",
            max_count_size);
    }
    CountOptions counting{
        .kernel = options.kernel, .threads = options.threads, .stop = options.stop};
    // split-1 cannot name the solutions of a board that it folds.
    if (board.is_empty()) counting.plan = board.size() < least_to_split ? "backtrack-1" : "split-2";
    Job job = make_job(board, counting);
    const double seconds =
        total_weight(*job.executor) * seconds_per_weight(*job.executor, job.threads);
    if (seconds > year_seconds) {
        refuse(
            "a fair sample needs a count of the board, which would take about {:.3g} years "
            "here; sample a smaller board, or give it more queens or blocks",
            seconds / year_seconds);
    }
    if (seconds >= long_seconds && options.on_long_wait) options.on_long_wait(seconds);
    return job;
}

/// What a round of draws costs, in counts. It computes again only the units that it draws from.
double cost_of(std::uint64_t draws, Unit units) {
    return static_cast<double>(draws) / static_cast<double>(draws + units + 1);
}

}  // namespace

ListResult sample(const Board& board, std::uint64_t seed, const OnSolution& on_solution,
                  const SampleOptions& options) {
    ListResult result;
    try {
        const Job job = job_to_sample(board, options);
        if (options.limit == 0) return result;
        const auto& picker = dynamic_cast<const Picker&>(*job.executor);
        const std::uint64_t rounds = options.limit / draws_per_round;
        ProgressMeter meter(
            options.on_progress,
            1 + static_cast<double>(rounds) * cost_of(draws_per_round, picker.units()) +
                cost_of(options.limit % draws_per_round, picker.units()));
        double begun = 0;
        const auto next_step = [&](double cost) {
            return [&meter, cost, before = std::exchange(begun, begun + cost)](const Progress& at) {
                meter.reach(before + cost * at.fraction);
            };
        };

        std::vector<Total> first_tickets(picker.units() + 1);
        const auto note = [&](const UnitResult& done) {
            first_tickets[done.unit + 1] = done.value;
        };
        if (run_plan(picker, {job.threads, options.stop, next_step(1)}, note) == 0) return result;
        std::partial_sum(first_tickets.begin(), first_tickets.end(), first_tickets.begin());

        std::mt19937_64 random(seed);
        while (result.solutions < options.limit) {
            const std::uint64_t size = std::min(options.limit - result.solutions, draws_per_round);
            const Draws draws(picker, board.size(), first_tickets, size, random);
            run_plan(draws, {job.threads, options.stop, next_step(cost_of(size, picker.units())),
                             draws.units_drawn()});
            for (std::size_t i = 0; i < size; ++i) {
                throw_if_stopped(options.stop);
                ++result.solutions;
                if (!on_solution(draws.solution(i))) return {result.solutions, Ending::declined};
            }
        }
    } catch (const Stopped&) {
        result.ending = Ending::stopped;
    }
    return result;
}

}  // namespace nqueens
