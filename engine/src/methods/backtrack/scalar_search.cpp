#include <bit>
#include <cassert>

#include "base/stop.hpp"
#include "methods/backtrack/search.hpp"

namespace nqueens::backtrack {
namespace {

/// A subtree of this many rows takes microseconds, and is not worth a look at the stop token.
constexpr int uninterrupted_rows = 8;

struct Attacks {
    Mask columns = 0;
    Mask rising = 0;
    Mask falling = 0;
};

[[nodiscard]] constexpr Attacks next_row(Attacks a, Mask queen, int gap) noexcept {
    assert(std::has_single_bit(queen));
    return {a.columns | queen, (a.rising | queen) >> gap, (a.falling | queen) << gap};
}

Total completions(const OpenRows& rows, int row, Attacks a, const std::stop_token& stop) {
    Mask open = rows.allowed[row] & ~(a.columns | a.rising | a.falling);
    if (row == rows.count - 1) return open != 0 ? 1 : 0;
    if (rows.count - row > uninterrupted_rows) throw_if_stopped(stop);
    Total found = 0;
    for (; open != 0; open &= open - 1) {
        found += completions(rows, row + 1, next_row(a, open & -open, rows.gap[row]), stop);
    }
    return found;
}

}  // namespace

Total scalar_search(const OpenRows& rows, const std::stop_token& stop) {
    return rows.count == 0 ? 1 : completions(rows, 0, {}, stop);
}

}  // namespace nqueens::backtrack
