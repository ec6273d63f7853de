#include "count/choose_method.hpp"

#include "methods/backtrack/cost.hpp"
#include "methods/sparse/sparse_search.hpp"
#include "methods/split/tiles/layout.hpp"

namespace nqueens {
namespace {

/// On an empty board the two methods are level at 11 rows.
constexpr int least_size_for_split = 12;
/// A count this short is over before the other methods' estimates would be.
constexpr double negligible_cycles = 1e7;

struct Choice {
    Method method;
    double cycles;
};

Choice backtrack_or_split(const OpenSquares& open) {
    if (is_all_open(open)) {
        return {std::ssize(open) < least_size_for_split ? Method::backtrack : Method::split, 0};
    }
    const Choice backtracker{Method::backtrack, backtrack::expected_cycles(open)};
    if (backtracker.cycles < negligible_cycles) return backtracker;
    const Choice split{Method::split, split::expected_cycles(open)};
    return split.cycles < backtracker.cycles ? split : backtracker;
}

}  // namespace

Method choose_without_sparse(const OpenSquares& open) { return backtrack_or_split(open).method; }

Method choose_method(const OpenSquares& open) {
    if (std::ssize(open) > max_count_size) return Method::sparse;
    const auto [method, cycles] = backtrack_or_split(open);
    if (cycles < negligible_cycles) return method;
    return SparseSearch().expected_cycles(SparsePosition(open)) < cycles ? Method::sparse : method;
}

}  // namespace nqueens
