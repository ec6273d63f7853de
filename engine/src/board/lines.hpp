#pragma once

// Attacks are found by numbering the lines and counting the queens on each, so the time is linear
// in the queens where comparing them in pairs would be quadratic. `Queens` is any sequence of
// ascending squares with `size()` and `operator[]`.

#include <algorithm>

#include <cstdint>
#include <utility>
#include <vector>

#include "nqueens/board.hpp"

namespace nqueens {

/// Which of the lines of its kind runs through `square`, from 0 to 2 * size - 2.
[[nodiscard]] constexpr int line_number(Line line, Square square, int size) noexcept {
    switch (line) {
        case Line::row: return square.row;
        case Line::column: return square.column;
        case Line::rising: return square.row + square.column;
        case Line::falling: break;
    }
    return square.row - square.column + size - 1;
}

/// Whether two queens share a line of this kind. It needs only one bit a line.
template <class Queens>
[[nodiscard]] bool any_share(Line line, const Queens& queens, int size) {
    std::vector<bool> taken(2 * static_cast<std::size_t>(size));
    for (std::size_t i = 0; i < queens.size(); ++i) {
        auto bit = taken[line_number(line, queens[i], size)];
        if (bit) return true;
        bit = true;
    }
    return false;
}

/// For at most 32 rows, where the lines of a kind fit in a word. `check` meets millions of these.
template <class Queens>
[[nodiscard]] bool is_peaceful(const Queens& queens, int size) {
    std::uint64_t rows = 0, columns = 0, rising = 0, falling = 0, shared = 0;
    for (std::size_t i = 0; i < queens.size(); ++i) {
        const auto take = [&, square = queens[i]](Line line, std::uint64_t& taken) {
            const std::uint64_t bit = std::uint64_t{1} << line_number(line, square, size);
            shared |= std::exchange(taken, taken | bit) & bit;
        };
        take(Line::row, rows);
        take(Line::column, columns);
        take(Line::rising, rising);
        take(Line::falling, falling);
    }
    return shared == 0;
}

struct Attacking {
    std::vector<Attack> first;
    std::uint64_t count = 0;
};

/// Counts all the attacking pairs, and names the least `most` of them.
template <class Queens>
[[nodiscard]] Attacking find_attacks(const Queens& queens, int size, std::size_t most) {
    Attacking found;
    if (size <= 32 && is_peaceful(queens, size)) return found;
    for (const Line line : all_lines) {
        if (!any_share(line, queens, size)) continue;
        const auto number = [&](std::size_t i) { return line_number(line, queens[i], size); };
        std::vector<std::uint32_t> on_line(2 * static_cast<std::size_t>(size));
        for (std::size_t i = 0; i < queens.size(); ++i) found.count += on_line[number(i)]++;

        // From here on a line holds its least queen, and a queen the next on her line. 0 is none.
        std::ranges::fill(on_line, 0);
        std::vector<std::uint32_t> next(queens.size());
        for (std::size_t i = queens.size(); i-- > 0;)
            next[i] = std::exchange(on_line[number(i)], i);
        std::size_t room = most;
        for (std::size_t i = 0; i < queens.size() && room > 0; ++i) {
            for (std::size_t j = next[i]; j != 0 && room > 0; j = next[j], --room)
                found.first.push_back({queens[i], queens[j], line});
        }
    }
    std::ranges::sort(found.first);
    found.first.resize(std::min(most, found.first.size()));
    return found;
}

}  // namespace nqueens
