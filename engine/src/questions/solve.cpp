#include <algorithm>
#include <utility>

#include "base/refuse.hpp"
#include "base/stop.hpp"
#include "methods/sparse/sparse_search.hpp"
#include "nqueens/solutions.hpp"
#include "questions/completion.hpp"
#include "run/in_order.hpp"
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

/// The two searches take turns, with more and more work, until one knows. Throws Stopped.
SolveResult complete_large(const Board& board, const std::stop_token& stop) {
    constexpr std::int64_t least_looks = 1 << 22, most_looks = 1 << 28;
    if (check(board).verdict == Verdict::conflict) return settled(std::nullopt);
    const Completion left(board);
    if (std::ranges::any_of(left.free_lines, [&](int line) { return left.open[line].empty(); }))
        return settled(std::nullopt);
    for (std::int64_t looks = least_looks; looks <= most_looks; looks *= 4) {
        for (const auto search : {search_locally, search_whole}) {
            SolveResult result = search(left, looks, stop);
            if (result.outcome != Outcome::gave_up) return result;
        }
    }
    return {Outcome::gave_up, {}};
}

SolveResult solve_large(const Board& board, const std::stop_token& stop) {
    SolveResult result;
    with_ample_stack([&] { result = complete_large(board, stop); });
    if (result.outcome != Outcome::solved) return result;
    // A given queen that had been moved would now attack her row's other one.
    Board full = board;
    for (int row = 0; row < board.size(); ++row) full.place({row, result.columns[row]});
    if (check(full).verdict == Verdict::solution) return result;
    throw_error(ErrorCode::mismatch,
                "the board that the search found is no solution; run the self-test, and report "
                "this board");
}

}  // namespace

SolveResult solve(int size, const SolveOptions& options) try {
    if (size < 0 || size > max_columns_size) {
        refuse("cannot solve a board of {} rows; use 0 to {}", size, max_columns_size);
    }
    if (options.threads) static_cast<void>(resolve_threads(options.threads));  // Only to refuse.
    return settled(construct_solution(size, options.stop));
} catch (const Stopped&) {
    return {Outcome::stopped, {}};
}

SolveResult solve(const Board& board, const SolveOptions& options) try {
    const int threads = resolve_threads(options.threads);
    if (board.is_empty()) return solve(board.size(), options);
    if (board.size() > max_search_size) return solve_large(board, options.stop);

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
