#include "methods/turns/turn_executor.hpp"

#include <bit>

namespace nqueens {

TurnExecutor::TurnExecutor(int size, Symmetry turn) : size_(size), peaceful_columns_(size) {
    constexpr std::uint64_t one = 1;
    for (int i = 0; i < size * size; ++i) {
        const Square first{i / size, i % size};
        Lines& orbit = orbit_of_square_.emplace_back();
        int queens = 0;
        for (Square s = first; queens == 0 || s != first; s = image(s, turn, size), ++queens) {
            orbit.rows |= one << s.row;
            orbit.columns |= one << s.column;
            orbit.rising |= one << (s.row + s.column);
            orbit.falling |= one << (size - 1 - s.row + s.column);
        }
        const int lines = std::popcount(orbit.rows) + std::popcount(orbit.columns) +
                          std::popcount(orbit.rising) + std::popcount(orbit.falling);
        if (lines == 4 * queens) peaceful_columns_[first.row] |= one << first.column;
    }
}

Total TurnExecutor::value(Unit unit, std::uint64_t /*part*/, const std::stop_token& stop) const {
    if ((peaceful_columns_[0] >> unit & 1) == 0) return 0;
    // The mirror image of such a solution is one too.
    const unsigned images = static_cast<int>(2 * unit + 1) == size_ ? 1 : 2;
    return images * completions(orbit_of_square_[unit], stop);
}

Total TurnExecutor::completions(const Lines& taken, const std::stop_token& stop) const {
    const int row = std::countr_one(taken.rows);
    if (row == size_) return 1;
    throw_if_stopped(stop);
    // What is taken is symmetric, so if a square is free then so are its images.
    std::uint64_t open = peaceful_columns_[row] & ~(taken.columns | taken.rising >> row |
                                                    taken.falling >> (size_ - 1 - row));
    Total found = 0;
    for (; open != 0; open &= open - 1) {
        const Lines& orbit = orbit_of_square_[row * size_ + std::countr_zero(open)];
        found += completions({taken.rows | orbit.rows, taken.columns | orbit.columns,
                              taken.rising | orbit.rising, taken.falling | orbit.falling},
                             stop);
    }
    return found;
}

}  // namespace nqueens
