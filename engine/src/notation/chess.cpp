// Chess's two notations. `b4 d3 a2 c1` names squares, and rank 1 is the bottom row. FEN, as in
// `1Q2/3Q/Q3/2Q1`, gives the rows from the top, with each run of empty squares as its length.

#include <utility>

#include "notation/forms.hpp"
#include "notation/readings.hpp"

namespace nqueens::notation {

BoardRecord read_algebraic(Input& input) {
    const std::uint64_t line = input.line().number;
    const TextLine& text = input.line();
    std::vector<std::pair<char, std::string>> names;
    names.reserve(text.stop);
    for (; text.at < text.stop; input.take()) {
        if (input.peek().is_item()) names.emplace_back(input.peek().kind, input.peek().text);
    }
    input.end_tokens();
    const int n = input.size.value_or(names.size());
    input.fail_if(n > max_algebraic_size, line, "squares like b4 end at 26 rows, not at {}", n);
    Board board(n);
    for (const auto& [kind, name] : names) {
        if (kind != 'q') input.fail(line, quote(name) + " is not a square like b4");
        const char* rank = &name[is_digit(name[1]) ? 1 : 2];
        const int number = rank[1] == 0 ? rank[0] - '0' : 10 * (rank[0] - '0') + rank[1] - '0';
        const Square square{n - number, lower(rank[-1]) - 'a'};
        input.fail_if(square.row < 0 || square.column >= n, line,
                      "'{0}' is off the {1} by {1} board; a line like 'n = 8' above gives its size",
                      name, n);
        input.fail_if(board.has_queen(square), line, "'{}' is named twice", name);
        board.place(square);
    }
    return {std::move(board), line, BoardForm::algebraic};
}

BoardRecord read_fen(Input& input) {
    const std::uint64_t line = input.line().number;
    while (!input.peek().is_item()) input.take();
    std::string text(input.take().text);
    while (input.peek(false).is('/') || (text.ends_with('/') && input.peek(false).kind != 0))
        text += input.take().text;
    input.end_tokens();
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
