#pragma once

// The solutions below a prefix can be counted many times faster than they can be listed, so a
// prefix with no more of them than are left to skip is passed over whole. But only the count tells
// which prefixes those are, and to count even the first of a large board would take years.
//
// So counting has an allowance: what walking past the solutions would cost at the least, plus the
// cost of each prefix that is passed, as a walk would have searched it too, less the cost of each
// that proves too large. A prefix whose count is expected to cost more is entered instead. The
// allowance changes only the time taken, never the solutions given.

#include <algorithm>
#include <bit>
#include <map>
#include <optional>

#include "count/choose_method.hpp"
#include "listing/prefixes.hpp"
#include "nqueens/count.hpp"
#include "nqueens/solutions.hpp"
#include "run/progress_meter.hpp"

namespace nqueens::listing {

/// Gets a listing past its first `options.skip` solutions.
class Skipper {
  public:
    /// Counting ends once no more than `most_to_walk` are left. Walking past the default takes
    /// about as long as planning a few counts.
    explicit Skipper(const ListOptions& options, Total most_to_walk = 50'000)
        : options_(options), most_to_walk_(most_to_walk) {}

    /// Passes over whole prefixes by counting their solutions, and gives the first that is to be
    /// listed. Throws Stopped.
    [[nodiscard]] std::optional<OpenSquares> first_prefix(Prefixes& prefixes, Kernel kernel) {
        return prefixes.next(options_.stop, [&](const OpenSquares& open, int filled) {
            // Which solutions are the least of their class, no count can tell.
            if (left_ <= most_to_walk_ || options_.unique) return false;
            if (filled == prefixes.rows()) {
                Subtree job{0, cycles_per_job};
                visit_prefix(
                    open, kernel, [&](std::span<const std::uint8_t>) { ++job.solutions; },
                    options_.stop);
                return pass(job);
            }
            // A row with no choice leads to the same solutions as the prefix above it.
            if (std::has_single_bit(open[filled])) return false;
            const std::optional<Subtree> subtree = count_if_cheap(open, filled);
            return subtree && pass(*subtree);
        });
    }

    /// How many of the next `found` solutions of the listing are still to be left out.
    [[nodiscard]] std::size_t drop(std::size_t found) {
        const auto dropped = static_cast<std::size_t>(std::min<Total>(left_, found));
        left_ -= dropped;
        if (dropped > 0) show();
        return dropped;
    }

  private:
    /// What listing a solution takes at N = 17 or 18. On larger boards it takes more.
    static constexpr double cycles_to_walk_one = 400;
    /// What the search below a whole prefix takes, about a millisecond.
    static constexpr double cycles_per_job = 3e6;

    struct Subtree {
        Total solutions = 0;
        double cycles = 0;
    };

    static Board board_of(const OpenSquares& open) {
        Board board(static_cast<int>(open.size()));
        for (int row = 0; row < board.size(); ++row) {
            for (int column = 0; column < board.size(); ++column) {
                if ((open[row] >> column & 1) == 0) board.block({row, column});
            }
        }
        return board;
    }

    [[nodiscard]] std::optional<Subtree> count_if_cheap(const OpenSquares& open, int filled) {
        if (const auto known = mirrored_tops_.find(open); known != mirrored_tops_.end()) {
            return known->second;
        }
        const double cycles = choose_search(open).cycles;
        if (cycles > allowed_cycles_) return std::nullopt;

        const Board board = board_of(open);
        const double expected = cycles * solutions_per_cycle_;
        const auto on_progress = [&](const Progress& now) { show(now.fraction * expected); };
        const std::optional<Total> total = count(board, {.kernel = options_.kernel,
                                                         .threads = options_.threads,
                                                         .on_progress = on_progress,
                                                         .stop = options_.stop})
                                               .total;
        if (!total) throw Stopped{};
        const Subtree subtree{*total, cycles};
        if (cycles >= cycles_per_job) solutions_per_cycle_ = static_cast<double>(*total) / cycles;
        // If the board is its own mirror image, that spares the top row half its counts.
        if (filled == 1)
            mirrored_tops_[open_squares(board.image(Symmetry::mirror_columns))] = subtree;
        return subtree;
    }

    [[nodiscard]] bool pass(const Subtree& subtree) {
        if (subtree.solutions > left_) {
            allowed_cycles_ -= subtree.cycles;
            return false;
        }
        allowed_cycles_ += subtree.cycles;
        left_ -= subtree.solutions;
        show();
        return true;
    }

    /// A count under way is shown by a guess at its total, so the bar may have to wait afterwards.
    void show(double beyond_passed = 0) {
        meter_.reach(static_cast<double>(options_.skip - left_) +
                     std::min(beyond_passed, static_cast<double>(left_)));
    }

    const ListOptions& options_;
    Total most_to_walk_;
    Total left_ = options_.skip;
    double allowed_cycles_ = cycles_to_walk_one * static_cast<double>(left_);
    double solutions_per_cycle_ = 1 / cycles_to_walk_one;
    std::map<OpenSquares, Subtree> mirrored_tops_;
    ProgressMeter meter_{options_.on_progress, static_cast<double>(left_)};
};

}  // namespace nqueens::listing
