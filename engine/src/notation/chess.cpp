// Chess's two notations. `b4 d3 a2 c1` names squares, and rank 1 is the bottom row. FEN, as in
// `1Q2/3Q/Q3/2Q1`, gives the rows from the top, with each run of empty squares as its length.

#include "notation/forms.hpp"
#include "notation/readings.hpp"

namespace nqueens::notation {

BoardRecord read_algebraic(Input& input) {
    Row& row = input.take();
    std::erase(row.cells, blank_cell);
    if (row.squares != std::ssize(row.cells))
        input.fail(row.line,
                   (row.odd > 0 ? quote(row.item) : "one of these") + " is not a square like b4");
    const int n = input.size.value_or(row.cells.size());
    input.fail_if(n > max_algebraic_size, row.line, "squares like b4 end at 26 rows, not at {}", n);
    Board board(n);
    for (const int cell : row.cells) {
        const Square square{n - cell % 100, cell / 100};
        const char file = static_cast<char>('a' + square.column);
        input.fail_if(
            square.row < 0 || square.column >= n, row.line,
            "'{0}{1}' is off the {2} by {2} board; a line like 'n = 8' above gives its size", file,
            cell % 100, n);
        input.fail_if(board.has_queen(square), row.line, "'{}{}' is named twice", file, cell % 100);
        board.place(square);
    }
    return {std::move(board), row.line, BoardForm::algebraic};
}

BoardRecord read_fen(Input& input, std::string text) {
    const std::uint64_t line = input.take().line;
    const int n = static_cast<int>(ranges::count(text += '/', '/'));
    input.require_board_size(line, n);
    Board board(n);
    Square square;
    for (int gap = 0; const char sign : text) {
        if (!is_digit(sign)) square.column += std::exchange(gap, 0);
        if (is_digit(sign)) gap = std::min(10 * gap + sign - '0', 10 * Board::max_size);
        input.fail_if(!Set("0123456789/Qq")(sign), line, "the FEN has a piece that is no queen");
        input.fail_if(sign == '/' ? square.column != n : square.column >= n, line,
                      "the FEN has {0} rows, so each needs {0} squares", n);
        if (sign == '/') square = {square.row + 1, 0};
        if (is_queen(sign)) board.place({square.row, square.column++});
    }
    return {std::move(board), line, BoardForm::fen};
}

}  // namespace nqueens::notation
