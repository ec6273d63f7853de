#include <algorithm>
#include <array>
#include <utility>

#include "count/classes.hpp"
#include "nqueens/solutions.hpp"
#include "run/in_order.hpp"
#include "run/threads.hpp"
#include "solutions/ordered_search.hpp"
#include "solutions/prefixes.hpp"
#include "solutions/search_size.hpp"

namespace nqueens {
namespace {

// A job hands its solutions on in pieces of this size, so that the lock is seldom taken.
constexpr std::size_t piece_bytes = 16384;

bool is_least_of_class(std::span<const std::uint8_t> solution) {
    const int n = static_cast<int>(solution.size());
    std::array<std::uint8_t, max_search_size> other{};
    return std::ranges::none_of(all_symmetries, [&](Symmetry symmetry) {
        for (int row = 0; row < n; ++row) {
            const Square queen = image({row, solution[row]}, symmetry, n);
            other[queen.row] = queen.column;
        }
        return std::ranges::lexicographical_compare(std::span(other).first(n), solution);
    });
}

OrderedJob job_below(OpenSquares prefix, int filled, bool unique) {
    return [open = std::move(prefix), filled, unique](const WriteBytes& write,
                                                      const std::stop_token& stop) {
        std::vector<std::uint8_t> piece;
        const auto collect = [&](std::span<const std::uint8_t> solution) {
            if (unique && !is_least_of_class(solution)) return;
            piece.insert(piece.end(), solution.begin(), solution.end());
            if (piece.size() < piece_bytes) return;
            write(piece);
            piece.clear();
        };
        search_in_order(open, filled, collect, stop);
        if (!piece.empty()) write(piece);
    };
}

}  // namespace

ListResult list(const Board& board, const OnSolution& on_solution, const ListOptions& options) {
    require_search_size(board, "list a board");
    if (options.unique) require_empty_for_unique(board);
    const int threads = resolve_threads(options.threads);
    // The one solution of no rows has no bytes to travel as.
    if (board.size() == 0) return {1, on_solution({}) ? Ending::exhausted : Ending::declined};

    Prefixes prefixes(open_squares(board), options.unique);
    const auto next_job = [&](const std::stop_token& stop) {
        std::optional<OpenSquares> prefix = prefixes.next(stop);
        return prefix ? job_below(std::move(*prefix), prefixes.rows(), options.unique) : nullptr;
    };

    ListResult result;
    Columns columns(board.size());
    const auto unpack = [&](OrderedOutput::Bytes bytes) {
        for (; !bytes.empty(); bytes = bytes.subspan(columns.size())) {
            if (options.stop.stop_requested()) return false;
            std::ranges::copy(bytes.first(columns.size()), columns.begin());
            ++result.solutions;
            if (on_solution(columns)) continue;
            result.ending = Ending::declined;
            return false;
        }
        if (options.on_pause) options.on_pause();
        return true;
    };
    const Ending ending = run_in_order(threads, next_job, unpack, options.stop);
    if (ending != Ending::exhausted && result.ending != Ending::declined) {
        result.ending = Ending::stopped;
    }
    return result;
}

}  // namespace nqueens
