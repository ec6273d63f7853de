#include <algorithm>
#include <utility>

#include "base/refuse.hpp"
#include "base/stop.hpp"
#include "board/search_size.hpp"
#include "methods/sparse/sparse_search.hpp"
#include "nqueens/solutions.hpp"
#include "run/in_order.hpp"
#include "run/thread.hpp"
#include "run/threads.hpp"

namespace nqueens {
namespace {

// Fixed, so that the solution does not depend on the threads.
constexpr std::size_t wanted_pieces = 128;

/// Two staircases of knight's moves, through the odd columns and then the even ones, solve every
/// board unless N leaves 2 or 3 when divided by 6. Then the staircases share a diagonal, and moving
/// a few queens from their ends parts them. Throws Stopped.
std::optional<Columns> construct_solution(int size, const std::stop_token& stop) {
    if (size == 2 || size == 3) return std::nullopt;
    Columns columns;
    columns.reserve(size);
    for (const int first : {1, 0}) {
        for (int column = first; column < size; column += 2) {
            constexpr std::size_t rows_between_looks = 65536;
            columns.push_back(column);
            if (columns.size() % rows_between_looks == 0) throw_if_stopped(stop);
        }
    }

    const auto evens = columns.begin() + size / 2;
    if (size % 6 == 2) {  // the evens become 2 0 6 8 ... 4
        std::iter_swap(evens, evens + 1);
        std::rotate(evens + 2, evens + 3, columns.end());
    } else if (size % 6 == 3) {  // 3 5 ... 1, then 4 6 ... 0 2
        std::rotate(columns.begin(), columns.begin() + 1, evens);
        std::rotate(evens, evens + 2, columns.end());
    }
    return columns;
}

SolveResult settled(std::optional<Columns> solution) {
    if (!solution) return {Outcome::impossible, {}};
    return {Outcome::solved, std::move(*solution)};
}

/// Searches pieces of a hard board side by side. The first piece that has a solution gives it,
/// whichever finishes first.
SolveResult solve_in_pieces(SparseSearch search, const SparsePosition& start, int threads,
                            const std::stop_token& stop) {
    const std::vector<SparsePosition> pieces = search.split(start, wanted_pieces);
    auto next = pieces.begin();
    const auto next_job = [&](const std::stop_token& /*stop*/) -> OrderedJob {
        if (next == pieces.end()) return nullptr;
        return [&search, piece = next++](const WriteBytes& write, const std::stop_token& halt) {
            const std::optional<Columns> found = SparseSearch(search).find(*piece, halt);
            if (found) write(std::vector<std::uint8_t>(found->begin(), found->end()));
        };
    };
    std::optional<Columns> solution;
    const auto keep = [&](OrderedOutput::Bytes bytes) {
        solution.emplace(bytes.begin(), bytes.end());
        return false;
    };
    if (run_in_order(threads, next_job, keep, stop) == Ending::stopped) throw Stopped{};
    return settled(std::move(solution));
}

}  // namespace

SolveResult solve(int size, const SolveOptions& options) try {
    if (size < 0 || size > max_columns_size) {
        refuse("cannot solve a board of {} rows; use 0 to {}", size, max_columns_size);
    }
    return settled(construct_solution(size, options.stop));
} catch (const Stopped&) {
    return {Outcome::stopped, {}};
}

SolveResult solve(const Board& board, const SolveOptions& options) try {
    const int threads = resolve_threads(options.threads);
    if (board.is_empty()) return solve(board.size(), options);
    require_search_size(board, "solve a board with queens or blocks");

    const SparsePosition start(open_squares(board));
    SparseSearch search;
    SparseSearch::Attempt probe;
    with_ample_stack([&] { probe = search.probe(start, options.stop); });
    if (probe.settled) return settled(std::move(probe.solution));
    return solve_in_pieces(search, start, threads, options.stop);
} catch (const Stopped&) {
    return {Outcome::stopped, {}};
}

}  // namespace nqueens
