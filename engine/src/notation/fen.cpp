// `1Q2/3Q/Q3/2Q1`: rows from the top, with each run of empty squares as its length.

#include <fmt/format.h>

#include "notation/forms.hpp"

namespace nqueens::notation {
namespace {

/// Reads a row's queens and gives its width.
int read_row(Text& text, int row, std::vector<Square>& queens) {
    int width = 0;
    for (int c = text.peek(); c != '/' && !is_separator(c) && !text.at_line_end();
         c = text.peek()) {
        if (is_digit(c)) {
            width += text.take_number();
        } else if (lower(c) == 'q') {
            queens.push_back({row, width++});
            text.advance();
        } else {
            text.fail(fmt::format("{} in FEN is neither a queen nor a number of empty squares",
                                  quote(text.line().substr(0, 1))));
        }
        require_board_size(text, width);
    }
    return width;
}

}  // namespace

Board read_fen(Text& text) {
    while (is_separator(text.peek())) text.advance();
    std::vector<Square> queens;
    const int size = read_row(text, 0, queens);
    int rows = 1;
    for (; text.peek() == '/'; ++rows) {
        text.advance();
        if (rows >= size) {
            text.fail(fmt::format("the FEN has more than {0} rows of {0} squares", size));
        }
        const int width = read_row(text, rows, queens);
        if (width != size) {
            text.fail(
                fmt::format("the FEN's rows are ragged: one has {} squares, but the first "
                            "has {}",
                            width, size));
        }
    }
    if (rows != size) text.fail(fmt::format("the FEN has {} rows of {} squares", rows, size));
    // The side to move and the like mean nothing here, but a second board must not be lost.
    if (without_comment(text.line()).find('/') != std::string_view::npos) {
        text.fail("there is more than one FEN on the line; give each its own");
    }
    text.skip_line();
    Board board(size);
    for (const Square queen : queens) board.place(queen);
    return board;
}

void append_fen(std::string& out, const Board& board) {
    for (int row = 0; row < board.size(); ++row) {
        if (row > 0) out += '/';
        int gap = 0;
        for (int column = 0; column < board.size(); ++column) {
            if (!board.has_queen({row, column})) {
                ++gap;
                continue;
            }
            if (gap > 0) out += std::to_string(gap);
            out += 'Q';
            gap = 0;
        }
        if (gap > 0) out += std::to_string(gap);
    }
    // A bare 1 would be read as a queen.
    if (board.size() == 1 && board.is_empty()) out += " w - - 0 1";
    out += '\n';
}

}  // namespace nqueens::notation
