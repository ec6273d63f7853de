// `b4 d3 a2 c1`: squares as in chess, where rank 1 is the bottom row.

#include <fmt/format.h>

#include "notation/forms.hpp"
#include "notation/recognise.hpp"

namespace nqueens::notation {

Board read_algebraic(Text& text, std::optional<int> size) {
    if (text.line().size() == Text::max_line_bytes) text.fail("the line of squares is too long");
    std::vector<std::string_view> names;
    std::string_view rest = without_comment(text.line());
    for (std::string_view name = take_field(rest); !name.empty(); name = take_field(rest)) {
        if (!chess_square(name)) text.fail(fmt::format("{} is not a square like b4", quote(name)));
        names.push_back(name);
    }
    const int n = size.value_or(static_cast<int>(names.size()));
    if (n > max_algebraic_size) {
        text.fail(fmt::format("squares like b4 end at {} rows, but this board has {}",
                              max_algebraic_size, n));
    }
    Board board(n);
    for (const std::string_view name : names) {
        const auto [file, rank] = *chess_square(name);
        if (file >= n || rank > n) {
            text.fail(fmt::format(
                "{0} is off the {1} by {1} board{2}", quote(name), n,
                size ? "" : "; if there are more rows than queens, put a line like 'n = 8' above"));
        }
        if (board.has_queen({n - rank, file})) text.fail(quote(name) + " is named twice");
        board.place({n - rank, file});
    }
    text.skip_line();
    return board;
}

void append_algebraic(std::string& out, const Board& board) {
    const std::vector<Square> queens = board.queens();
    if (std::ssize(queens) != board.size()) out += fmt::format("n = {}\n", board.size());
    for (const Square& queen : queens) {
        if (&queen != queens.data()) out += ' ';
        out += static_cast<char>('a' + queen.column);
        out += std::to_string(board.size() - queen.row);
    }
    out += '\n';
}

}  // namespace nqueens::notation
