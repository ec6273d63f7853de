#include "count/choose_method.hpp"

#include <algorithm>

#include "methods/backtrack/backtrack_executor.hpp"
#include "methods/sparse/sparse_search.hpp"
#include "methods/split/plans.hpp"

namespace nqueens {
namespace {

/// On an empty board the two methods are level at 11 rows.
constexpr int least_size_for_split = 12;
/// A count this short is over before the other methods' estimates would be.
constexpr double negligible_cycles = 1e7;

/// What a cycle of the sparse search's model takes, in those of the others. It is fitted to the
/// sweep.
constexpr double sparse_scale = 1.75;

MethodCost cost_of_sparse(const OpenSquares& open, std::size_t pieces) {
    SparseSearch search;
    double cycles = 0;
    for (const SparsePosition& piece : search.split(SparsePosition(open), pieces)) {
        cycles += search.expected_cycles(piece);
    }
    // Its plan starts with a probe, which can take as long as a short count.
    constexpr double most_probe_cycles = 3e7;
    return {Method::sparse, sparse_scale * (cycles + std::min(cycles, most_probe_cycles))};
}

MethodCost backtracker_or_split(const OpenSquares& open) {
    if (is_all_open(open)) {
        return {std::ssize(open) < least_size_for_split ? Method::backtrack : Method::split, 0};
    }
    const MethodCost backtracker{Method::backtrack, backtrack::expected_cycles(open)};
    if (backtracker.cycles < negligible_cycles) return backtracker;
    const MethodCost split{Method::split, split::expected_cycles(open)};
    return split.cycles < backtracker.cycles ? split : backtracker;
}

MethodCost sparse_or(MethodCost rival, const OpenSquares& open) {
    if (rival.cycles < negligible_cycles) return rival;
    // One estimate can be six times off. That of several pieces is seldom two, but takes 5 ms.
    constexpr double worst_error = 6;
    constexpr double cycles_worth_a_second_look = 1.5e8;
    constexpr std::size_t pieces = 6;
    MethodCost sparse = cost_of_sparse(open, 1);
    const bool is_close =
        sparse.cycles < worst_error * rival.cycles && rival.cycles < worst_error * sparse.cycles;
    if (is_close && rival.cycles > cycles_worth_a_second_look)
        sparse = cost_of_sparse(open, pieces);
    return sparse.cycles < rival.cycles ? sparse : rival;
}

/// Estimates take 0.2 ms or more, which is many times the count of a small board. There, the sparse
/// search is the fastest if the rows still to fill have about eight open squares each, or fewer.
/// This is fitted to random boards of 4 to 20 rows.
bool is_plainly_sparse(const OpenSquares& open) {
    const auto rows = std::ranges::count_if(open, [](auto row) { return squares_in(row) != 1; });
    const double level = 7 + static_cast<double>(rows) / 10;
    double product = 1;
    for (const std::uint64_t row : open) {
        if (squares_in(row) != 1) product *= static_cast<double>(squares_in(row)) / level;
    }
    return rows <= 20 && product <= 1;
}

}  // namespace

Method choose_method(const OpenSquares& open) {
    if (std::ssize(open) > max_count_size) return Method::sparse;
    if (!is_all_open(open) && is_plainly_sparse(open)) return Method::sparse;
    // On the other small boards, the backtracker wins only by its folds.
    if (open.size() <= 12 && symmetries_of(open).size() == 1) return Method::split;
    return sparse_or(backtracker_or_split(open), open).method;
}

Method choose_without_sparse(const OpenSquares& open) { return backtracker_or_split(open).method; }

MethodCost choose_search(const OpenSquares& open) {
    if (std::ssize(open) > max_count_size) return cost_of_sparse(open, 1);
    return sparse_or({Method::backtrack, backtrack::expected_cycles(open)}, open);
}

}  // namespace nqueens
