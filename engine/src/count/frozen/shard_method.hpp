#pragma once

// The shards of one count may be started by different releases, and merge only if they follow the
// same plan. So which method a new shard takes by itself is fixed (docs/plans.md): never change it,
// nor the two cost models that it compares. tests/pins holds all three.

#include "board/open_squares.hpp"
#include "methods/backtrack/frozen/cost.hpp"
#include "methods/split/frozen/cost.hpp"
#include "nqueens/basics.hpp"

namespace nqueens {

/// For a board of at most 32 rows.
[[nodiscard]] inline Method method_for_shards(const OpenSquares& open) {
    if (is_all_open(open)) return open.size() < 12 ? Method::backtrack : Method::split;
    const double backtracking = backtrack::expected_cycles(open);
    return backtracking >= 1e7 && split::expected_cycles(open) < backtracking ? Method::split
                                                                              : Method::backtrack;
}

}  // namespace nqueens
