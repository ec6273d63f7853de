// Two staircases of knight's moves, through the odd columns and then the even ones, solve every
// board unless N leaves 2 or 3 when divided by 6. Then the staircases share a diagonal, and moving
// a few queens from their ends parts them.

#include "questions/construction.hpp"

#include <algorithm>

#include "base/stop.hpp"

namespace nqueens {

std::optional<Columns> construct_solution(int size, const std::stop_token& stop) {
    if (size == 2 || size == 3) return std::nullopt;
    Columns columns;
    columns.reserve(size);
    for (const int first : {1, 0}) {
        for (int column = first; column < size; column += 2) {
            constexpr std::size_t rows_between_looks = 65536;
            columns.push_back(column);
            if (columns.size() % rows_between_looks == 0) throw_if_stopped(stop);
        }
    }

    const auto evens = columns.begin() + size / 2;
    if (size % 6 == 2) {  // the evens become 2 0 6 8 ... 4
        std::iter_swap(evens, evens + 1);
        std::rotate(evens + 2, evens + 3, columns.end());
    } else if (size % 6 == 3) {  // 3 5 ... 1, then 4 6 ... 0 2
        std::rotate(columns.begin(), columns.begin() + 1, evens);
        std::rotate(evens, evens + 2, columns.end());
    }
    return columns;
}

}  // namespace nqueens
