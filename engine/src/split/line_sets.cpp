#include "split/line_sets.hpp"

#include <algorithm>
#include <bit>

namespace nqueens::split {

Lines reversed(Lines set, int size) noexcept {
    Lines image = 0;
    for (int i = 0; i < size; ++i) image |= (set >> i & 1) << (size - 1 - i);
    return image;
}

std::uint64_t rank_of(Lines set, int size, bool with_complement) noexcept {
    const Lines all = (Lines{1} << size) - 1;
    const Lines image = reversed(set, size);
    if (with_complement) return std::min({set, image, set ^ all, image ^ all});
    int sum = 0;
    int squares = 0;
    for (Lines rest = set; rest != 0; rest &= rest - 1) {
        sum += std::countr_zero(rest);
        squares += std::countr_zero(rest) * std::countr_zero(rest);
    }
    const std::uint64_t spread = std::popcount(set) * squares - sum * sum;
    return spread << 16 | std::min(set, image);
}

int moment_of(Lines set, int parity, int board_size) noexcept {
    int moment = 0;
    for (; set != 0; set &= set - 1) {
        const int distance = 2 * (2 * std::countr_zero(set) + parity) - (board_size - 1);
        moment += distance * distance;
    }
    return moment;
}

int count_up_to(const Family& family, std::uint64_t rank) noexcept {
    return static_cast<int>(std::ranges::upper_bound(family, rank, {}, &RankedSet::rank) -
                            family.begin());
}

}  // namespace nqueens::split
