#pragma once

// Frozen: ranks are made of these, and ranks number the units in ledgers (docs/plans.md).

#include <bit>
#include <cstdint>
#include <vector>

#include "methods/split/frozen/colours.hpp"

namespace nqueens::split {

/// Some of the even rows or columns, or some of the odd ones: bit i is line 2i or 2i + 1.
using Lines = std::uint32_t;

/// `set` read from the other end of its `size` lines, which are at most 16.
[[nodiscard]] constexpr Lines reversed(Lines set, int size) noexcept {
    set = (set & 0x5555) << 1 | (set >> 1 & 0x5555);
    set = (set & 0x3333) << 2 | (set >> 2 & 0x3333);
    set = (set & 0x0F0F) << 4 | (set >> 4 & 0x0F0F);
    return ((set & 0xFF) << 8 | set >> 8) >> (16 - size);
}

/// `set` slid to line 0.
[[nodiscard]] constexpr Lines shape_of(Lines set) noexcept {
    return set == 0 ? 0 : set >> std::countr_zero(set);
}

/// The lines of one kind whose queens are on dark squares, and the set's place among its like.
struct RankedSet {
    std::uint64_t rank;
    Lines dark;

    friend auto operator<=>(const RankedSet&, const RankedSet&) = default;
};

/// Every choice of dark lines of one kind, in order.
using Family = std::vector<RankedSet>;

}  // namespace nqueens::split
