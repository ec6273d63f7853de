#include "methods/split/frozen/line_sets.hpp"

#include <algorithm>
#include <bit>

namespace nqueens::split {

Lines reversed(Lines set, int size) noexcept {
    set = (set & 0x5555) << 1 | (set >> 1 & 0x5555);
    set = (set & 0x3333) << 2 | (set >> 2 & 0x3333);
    set = (set & 0x0F0F) << 4 | (set >> 4 & 0x0F0F);
    return ((set & 0xFF) << 8 | set >> 8) >> (16 - size);
}

Lines shape_of(Lines set) noexcept { return set == 0 ? 0 : set >> std::countr_zero(set); }

std::uint64_t spread_of(Lines set) noexcept {
    int sum = 0;
    int squares = 0;
    for (Lines rest = set; rest != 0; rest &= rest - 1) {
        sum += std::countr_zero(rest);
        squares += std::countr_zero(rest) * std::countr_zero(rest);
    }
    return std::popcount(set) * squares - sum * sum;
}

int count_up_to(const Family& family, std::uint64_t rank) noexcept {
    return static_cast<int>(std::ranges::upper_bound(family, rank, {}, &RankedSet::rank) -
                            family.begin());
}

}  // namespace nqueens::split
