// A listing is a series of jobs, in order. Each writes whole solutions, as one byte a row.

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include "base/stop.hpp"
#include "count/job.hpp"
#include "listing/skipper.hpp"
#include "methods/turns/turn_search.hpp"
#include "run/in_order.hpp"
#include "run/threads.hpp"

namespace nqueens {
namespace {

// A job hands its solutions on in pieces of this size, so that the lock is seldom taken.
constexpr std::size_t piece_bytes = 16384;

bool is_least_of_class(std::span<const std::uint8_t> column_of) {
    const int last = static_cast<int>(column_of.size()) - 1;
    std::array<std::uint8_t, max_search_size> rows;
    for (int row = 0; row <= last; ++row) rows[column_of[row]] = row;
    // Each of the eight images reads the columns by row or the rows by column, from either end,
    // and counts them from either side.
    for (int image = 1; image < 8; ++image) {
        const std::uint8_t* const read = (image & 4) != 0 ? rows.data() : column_of.data();
        for (int row = 0; row <= last; ++row) {
            const int found = read[(image & 2) != 0 ? last - row : row];
            const int column = (image & 1) != 0 ? last - found : found;
            if (column < column_of[row]) return false;
            if (column > column_of[row]) break;
        }
    }
    return true;
}

/// The job that writes what `search(on_solution, stop)` visits.
template <class Search>
OrderedJob job_that_writes(Search search, bool unique) {
    return
        [search = std::move(search), unique](const WriteBytes& write, const std::stop_token& stop) {
            std::array<std::uint8_t, piece_bytes + max_search_size> piece;
            std::size_t used = 0;
            const auto collect = [&](std::span<const std::uint8_t> solution) {
                if (unique && !is_least_of_class(solution)) return;
                std::ranges::copy(solution, &piece[used]);
                used += solution.size();
                if (used >= piece_bytes) write({piece.data(), std::exchange(used, 0)});
            };
            search(collect, stop);
            if (used > 0) write({piece.data(), used});
        };
}

/// The jobs of all the solutions, from where `skipper` can count its way to. Throws Stopped.
NextJob plain_jobs(const OpenSquares& open, bool unique, Kernel kernel, listing::Skipper& skipper) {
    listing::Prefixes prefixes(open, unique);
    std::optional<OpenSquares> first;
    with_ample_stack([&] { first = skipper.first_prefix(prefixes, kernel); });
    return [=](const std::stop_token& stop) mutable -> OrderedJob {
        std::optional<OpenSquares> next = first ? std::exchange(first, {}) : prefixes.next(stop);
        if (!next) return nullptr;
        return job_that_writes(
            [kernel, prefix = std::move(*next)](const auto& on_solution, const auto& halt) {
                listing::visit_prefix(prefix, kernel, on_solution, halt);
            },
            unique);
    };
}

/// The jobs of the solutions that `turn` leaves unchanged.
NextJob symmetric_jobs(const OpenSquares& open, bool unique, Symmetry turn) {
    const auto search = std::make_shared<const TurnSearch>(open, turn);
    std::vector<TurnSearch::Node> waiting(1);  // the next is last
    return [=](const std::stop_token& stop) mutable -> OrderedJob {
        while (!waiting.empty()) {
            throw_if_stopped(stop);
            const TurnSearch::Node node = waiting.back();
            waiting.pop_back();
            if (search->is_short(node)) {
                return job_that_writes(
                    [search, node](const auto& on_solution, const auto& halt) {
                        search->visit(node, on_solution, halt);
                    },
                    unique);
            }
            const std::vector<TurnSearch::Node> children = search->children(node);
            waiting.insert(waiting.end(), children.rbegin(), children.rend());
        }
        return nullptr;
    };
}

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
        next_job = symmetric_jobs(open, options.unique, options.symmetric);
    }
    // The one solution of no rows has no bytes to travel as.
    if (open.empty()) {
        if (options.skip > 0) return {};
        return {1, on_solution({}) ? Ending::exhausted : Ending::declined};
    }
    if (!next_job) next_job = plain_jobs(open, options.unique, kernel, skipper);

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
