// Which of a grid's signs is the queen, and which a block. Signs have usual meanings, but a pattern
// says more: if all the squares but the pieces' are alike, or chequered, they are empty.

#include <utility>

#include "notation/readings.hpp"

namespace nqueens::notation {
namespace {

struct Squares {
    int size;
    std::u32string signs = {};

    [[nodiscard]] bool has(int sign) const { return signs.find(sign) != npos; }
    [[nodiscard]] bool has_only(Set set) const { return ranges::all_of(signs, set); }

    /// The mark's character, or its other case if that is the one on the board.
    [[nodiscard]] char32_t in_use(std::string_view mark) const {
        const int sign = mark.empty() ? 0 : take_glyph(mark);
        return sign < 0x80 && is_letter(sign) && !has(sign) ? sign ^ 'a' ^ 'A' : sign;
    }

    [[nodiscard]] bool is_once_a_row(char32_t sign) const {
        auto row = signs.begin();
        while (row != signs.end() && std::count(row, row + size, sign) == 1) row += size;
        return row == signs.end();
    }

    /// Whether, pieces apart, the squares of each colour all have one sign.
    [[nodiscard]] bool is_plain(const std::u32string& pieces) const {
        std::array<char32_t, 2> shades{};
        for (int i = 0; i < size * size; ++i) {
            char32_t& shade = shades[(i / size + i % size) % 2];
            if (signs[i] == shade || pieces.find(signs[i]) != npos) continue;
            if (std::exchange(shade, signs[i]) != 0) return false;
        }
        return size > 2;
    }
};

Squares require_square(const Input& input, const Strips& rows) {
    const std::size_t size = rows[0].cells.size();
    input.require_board_size(rows[0].line, size);
    Squares squares{static_cast<int>(size)};
    for (const auto& [cells, line] : rows) {
        input.fail_if(cells.size() != size, line,
                      "the rows are ragged: this one has {} squares, but the first has {}",
                      cells.size(), size);
        for (const int cell : cells) {
            input.fail_if(cell > 1 || (cell < 0 && !is_sign(cell)), line, "{} is no square", cell);
            squares.signs.push_back(is_sign(cell) ? glyph_of(cell) : '0' + cell);
        }
    }
    const bool ends_blank = size == rows.size() + 1 && rows[0].cells.back() == blank_cell;
    input.fail_if(rows.size() != size, rows[std::min(size, rows.size() - 1)].line,
                  "the grid is {} wide and {} high; make it square, with {}", size, rows.size(),
                  ends_blank  ? "no needless separator after its rows"
                  : size == 1 ? "a sign for each empty square"
                              : "an empty line between boards");
    return squares;
}

void warn_of_marks(Input& input, std::uint64_t line, const Squares& squares, const Board& board) {
    if (const std::size_t star = squares.signs.find('*'); star != npos) {
        const bool is_odd =
            !squares.is_once_a_row('*') && (squares.has('Q') || board.has_conflict());
        if (is_odd && board.has_queen({int(star) / squares.size, int(star) % squares.size})) {
            input.warn(line, Reason::unclear_marks, "* is read as a queen, not as a block");
        }
    }
    if (!squares.has('Q') && squares.size > 3 && std::ssize(board.blocks()) == squares.size) {
        input.warn(line, Reason::unclear_marks, "x is read as a block, not as a queen");
    }
}

}  // namespace

Board board_of_rows(Input& input, const Strips& rows) {
    const Squares squares = require_square(input, rows);
    char32_t queen = squares.in_use(input.options.queen_mark);
    const char32_t block = squares.in_use(input.options.block_mark);
    const bool has_q = squares.has('Q') || squares.has('q');
    const bool is_usual = has_q || (squares.has_only(" ._-+0*1xX") && !squares.has_only(" ._-+0"));
    // Otherwise the queen is the sign that comes once a row, on a plain board.
    for (const char32_t sign : squares.signs.substr(0, is_usual || queen != 0 ? 0 : squares.size)) {
        if (sign == '.' || sign == ' ' || sign == block || !squares.is_once_a_row(sign)) continue;
        if (squares.is_plain({sign, block})) queen = sign;
    }
    const bool is_known = has_q || squares.has(queen) || (squares.has(block) && !is_usual);
    const bool is_plain = is_known && squares.is_plain({queen, block, 'Q', 'q', 'x', 'X'});
    Board board(squares.size);
    for (int i = 0; const char32_t sign : squares.signs) {
        const Square square{i / squares.size, i % squares.size};
        ++i;
        const char ascii = sign < 0x7f ? static_cast<char>(sign) : '?';
        if (sign == block || (sign != queen && lower(sign) == 'x')) {
            board.block(square);
        } else if (sign == queen || is_queen(sign) || (!is_plain && Set("*1")(ascii))) {
            board.place(square);
        } else if (!is_plain && !Set(" ._-+0")(ascii)) {
            const auto cause =
                fmt::format("'{}' (U+{:04X}) could be a queen, a block or empty", ascii, +sign);
            input.fail(rows[square.row].line, cause, Reason::unclear_marks);
        }
    }
    if (queen == 0 && block == 0) warn_of_marks(input, rows[0].line, squares, board);
    return board;
}

}  // namespace nqueens::notation
