#include "questions/completion.hpp"

#include <algorithm>

namespace nqueens {

Completion::Completion(const Board& board)
    : size(board.size()), given(size), open(2 * given.size()) {
    std::vector<bool> is_taken(lines());
    for (const Square queen : board.queens()) {
        given[queen.row] = queen.column;
        for (const int line : lines_of(queen)) is_taken[line] = true;
    }
    for (int line = 0; line < 2 * size; ++line) {
        if (is_taken[line]) continue;
        free_lines.push_back(line);
        for (int i = 0; i < size; ++i) {
            const Square square = line < size ? Square{line, i} : Square{i, line - size};
            if (std::ranges::none_of(lines_of(square), [&](int each) { return is_taken[each]; }) &&
                !board.is_blocked(square))
                open[line].push_back(square);
        }
    }
}

}  // namespace nqueens
