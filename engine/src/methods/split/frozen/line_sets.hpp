#pragma once

// Frozen: ranks are made of these, and ranks number the units in ledgers (docs/plans.md).

#include <cstdint>
#include <vector>

#include "methods/split/frozen/colours.hpp"

namespace nqueens::split {

/// Some of the even rows or columns, or some of the odd ones: bit i is line 2i or 2i + 1.
using Lines = std::uint32_t;

/// `set` read from the other end of its `size` lines, which are at most 16.
[[nodiscard]] Lines reversed(Lines set, int size) noexcept;

/// `set` slid to line 0.
[[nodiscard]] Lines shape_of(Lines set) noexcept;

/// The variance of the lines' numbers, times the square of their count.
[[nodiscard]] std::uint64_t spread_of(Lines set) noexcept;

/// The lines of one kind whose queens are on dark squares, and the set's place among its like.
struct RankedSet {
    std::uint64_t rank;
    Lines dark;

    friend auto operator<=>(const RankedSet&, const RankedSet&) = default;
};

/// Every choice of dark lines of one kind, in order.
using Family = std::vector<RankedSet>;

/// How many sets of `family` rank at or below `rank`.
[[nodiscard]] int count_up_to(const Family& family, std::uint64_t rank) noexcept;

}  // namespace nqueens::split
