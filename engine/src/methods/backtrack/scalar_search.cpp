#include <bit>

#include "base/stop.hpp"
#include "methods/backtrack/search.hpp"

namespace nqueens::backtrack {
namespace {

/// A subtree of this many rows takes microseconds, and is not worth a look at the stop token.
constexpr int uninterrupted_rows = 8;

struct Attacks {
    Mask columns = 0, rising = 0, falling = 0;
};

Total completions(const OpenRows& rows, int row, Attacks a, const std::stop_token& stop) {
    Mask open = rows.allowed[row] & ~(a.columns | a.rising | a.falling);
    if (row == rows.count - 1) return open != 0 ? 1 : 0;
    if (rows.count - row > uninterrupted_rows) throw_if_stopped(stop);
    Total found = 0;
    for (const int gap = rows.gap[row]; open != 0; open &= open - 1) {
        const Mask queen = open & -open;
        const Attacks next{a.columns | queen, (a.rising | queen) >> gap,
                           (a.falling | queen) << gap};
        found += completions(rows, row + 1, next, stop);
    }
    return found;
}

}  // namespace

OpenRows open_rows(const Position& position) noexcept {
    OpenRows rows;
    for (Mask rest = position.unfilled(); rest != 0; ++rows.count) {
        const int row = std::countr_zero(rest);
        rest &= rest - 1;
        rows.allowed[rows.count] = position.open_in(row);
        rows.gap[rows.count] = rest == 0 ? 0 : std::countr_zero(rest) - row;
    }
    return rows;
}

Total scalar_search(const OpenRows& rows, const std::stop_token& stop) {
    return rows.count == 0 ? 1 : completions(rows, 0, {}, stop);
}

}  // namespace nqueens::backtrack
