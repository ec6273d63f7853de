// Numbers, chess's notations and a grid's signs become the squares of a board.

#include "notation/reading/forms.hpp"

namespace nqueens::reading {
namespace {

constexpr Set is_in_fen = "0123456789Qq/";

void number_from_zero(const Input& in, std::span<int> numbers, int size, int base) {
    for (int& number : numbers) {
        in.require(number >= base && number - base < size,
                   "{0} is off the {1} by {1} board, which starts at {2}", number, size, base);
        number -= base;
    }
}

/// The sign that a mark names. If the grid lacks it, its other case will do.
char32_t sign_of(std::string_view mark, std::u32string_view used) {
    const char32_t sign = mark.empty() ? 0 : take_glyph(mark);
    const auto* const like = std::ranges::find(used, lower(static_cast<int>(sign)), lower);
    return used.find(sign) != npos || like == used.end() ? sign : *like;
}

/// In an answer of two signs, the queen is Q, or else the sign that comes once in each row.
char32_t queen_of_two(std::u32string_view signs, int size, char32_t sign, char32_t other) {
    if (lower(static_cast<int>(sign)) == 'q')
        return lower(static_cast<int>(other)) == 'x' ? 0 : sign;
    if (size < 3 || sign == '.' || sign == ' ' || other == 'Q' || other == 'q' || other == '1')
        return 0;
    for (; !signs.empty(); signs.remove_prefix(size)) {
        if (std::ranges::count(signs.substr(0, size), sign) != 1) return 0;
    }
    return sign;
}

}  // namespace

int base_of(const Input& in, std::span<const int> numbers, std::size_t size,
            std::optional<int> otherwise) {
    const auto [least, most] = std::ranges::minmax(numbers);
    if (least == 0 || std::cmp_greater_equal(most, size)) return std::min(least, 1);
    // An answer's verdict is the same either way.
    in.require(otherwise || in.is_answer(), unclear_base,
               "no 0 or {} shows where the numbering starts", size);
    return otherwise.value_or(0);
}

Found of_columns(const Input& in, BoardForm form, Columns columns, std::optional<int> base) {
    if (!base) base = base_of(in, columns, columns.size(), in.options.base);
    number_from_zero(in, columns, static_cast<int>(columns.size()), *base);
    return {std::move(columns), form};
}

Found of_pairs(const Input& in, BoardForm form, std::optional<int> size, Pairs queens, Pairs blocks,
               int base) {
    const int n = size.value_or(static_cast<int>(queens.size() / 2));
    in.require(size || (n > 1 && blocks.empty() && std::ranges::max(queens) == n - 1 + base),
               unclear_text, "these squares fill no board; put a size like 'n = 8' above");
    number_from_zero(in, queens, n, base);
    number_from_zero(in, blocks, n, base);
    if (blocks.empty() && std::cmp_equal(queens.size() / 2, n)) {
        Columns columns(n, -1);
        for (std::size_t i = 0; i < queens.size(); i += 2) columns[queens[i]] = queens[i + 1];
        if (std::ranges::count(columns, -1) == 0) return {std::move(columns), form};
    }
    in.require(n <= Board::max_size, "above 1000 rows, the limit, each row needs one queen");
    Board board(n);
    for (std::size_t i = 0; i < queens.size(); i += 2) {
        in.require(!board.has_queen({queens[i], queens[i + 1]}), "a square is named twice");
        board.place({queens[i], queens[i + 1]});
    }
    for (std::size_t i = 0; i < blocks.size(); i += 2) board.block({blocks[i], blocks[i + 1]});
    return {std::move(board), form};
}

Found of_squares(const Input& in, std::span<const int> values) {
    const int n = in.size.value_or(static_cast<int>(values.size()));
    in.require(n <= notation::max_algebraic_size, "squares like b4 end at 26 rows, not {}", n);
    Pairs queens;
    for (const int value : values) {
        in.require(value % 100 <= n && value / 100 < n, unclear_text,
                   "{0:c}{1} is off the {2} by {2} board; put a size like 'n = 8' above",
                   'a' + value / 100, value % 100, n);
        queens.insert(queens.end(), {n - value % 100, value / 100});
    }
    return of_pairs(in, BoardForm::algebraic, n, std::move(queens), {}, 0);
}

Found of_signs(const Input& in, std::u32string_view signs, int size) {
    in.require(size <= Board::max_size, "the grid has more than 1000 rows, the limit");
    std::u32string used;
    for (const char32_t sign : signs) {
        if (std::ranges::find(used, sign) == used.end()) used += sign;
        in.require(used.size() < 10, unclear_marks, "the grid has too many signs");
    }
    char32_t queen = sign_of(in.options.queen_mark, used);
    const char32_t block = sign_of(in.options.block_mark, used);
    if (queen + block == 0 && in.is_answer() && used.size() == 2) {
        queen = std::max(queen_of_two(signs, size, used[0], used[1]),
                         queen_of_two(signs, size, used[1], used[0]));
    }
    const bool has_q = used.find_first_of(U"Qq") != npos;
    const char32_t* const usual = has_q || block != 0 ? U"Qq" : U"1";
    const std::u32string queens = queen != 0 ? std::u32string{queen} : usual;
    const std::u32string blocks = queen + block != 0 ? std::u32string{block} : U"Xx";
    std::u32string left = used;
    std::erase_if(left, [&](char32_t sign) { return (queens + blocks).find(sign) != npos; });
    // Beside a named mark, one sign that is left is empty. Two kinds of empty may hide a block.
    const bool is_last =
        left.size() == 1 && queen + block != 0 && left.find_first_of(U"Qq") == npos;
    std::erase(left, U' ');
    const std::size_t odd = std::min(left.find_first_not_of(U"._-+0"), in.is_answer() ? npos : 1);
    if (!is_last && odd < left.size()) {
        const auto code = static_cast<unsigned>(left[odd]);
        in.fail(fmt::format(
                    "{} could be a queen, a block or an empty square",
                    code < 128 ? quote(std::string(1, char(code))) : fmt::format("U+{:04X}", code)),
                unclear_marks);
    }
    Board board(size);
    for (int i = 0; i < size * size; ++i) {
        if (blocks.find(signs[i]) != npos) board.block({i / size, i % size});
        if (queens.find(signs[i]) != npos && signs[i] != block) board.place({i / size, i % size});
    }
    return {std::move(board), BoardForm::grid, queens == U"1" && queen == 0};
}

bool starts_fen(std::string_view text, bool has_label) {
    text = past(text, " \t\"'");
    std::string_view after = past(text, is_in_fen);
    const std::string_view rows(text.data(), after.data());
    if (rows.empty() || rows[0] == '/') return false;
    if (rows.find('/') == npos) return take_start(after, "w -");
    return rows.find_first_of("Qq") != npos || (!has_label && has_only(after, is_padding));
}

/// FEN gives the rows from the top, with each run of empty squares as its length.
Found read_fen(Input& in) {
    const std::string_view text = past(in.rest, " \t\"'");
    in.rest = past(text, is_in_fen);
    const std::string rows = std::string(text.data(), in.rest.data()) + '/';
    // Whose move it is, and the other fields of a game, say nothing here.
    const bool is_game = take_start(in.rest, "w - -") || take_start(in.rest, "b - -");
    if (!has_only(in.rest, is_game ? Set(" \t,;|\"'0123456789") : Set(" \t,;|\"'.")))
        in.expected("a FEN's digit, Q or /");
    in.is_finished = true;
    const int n = static_cast<int>(std::ranges::count(rows, '/'));
    Pairs queens;
    for (int row = 0, column = 0, gap = 0; const char sign : rows) {
        if (is_digit(sign)) gap = std::min(10 * gap + sign - '0', 10 * Board::max_size);
        if (is_digit(sign)) continue;
        column += std::exchange(gap, 0);
        in.require(sign == '/' ? column == n : column < n,
                   "the FEN has {0} rows, so each needs {0} squares", n);
        if (sign != '/') queens.insert(queens.end(), {row, column++});
        if (sign == '/') column = 0, ++row;
    }
    return of_pairs(in, BoardForm::fen, n, std::move(queens), {}, 0);
}

}  // namespace nqueens::reading
