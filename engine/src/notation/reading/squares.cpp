// Numbers and chess's notations become squares of a board.

#include "notation/reading/forms.hpp"

namespace nqueens::reading {
namespace {

constexpr Set is_in_fen = "0123456789Qq/";

void number_from_zero(const Input& input, std::span<int> numbers, int size, int base) {
    for (int& number : numbers) {
        input.require(number >= base && number - base < size,
                      "{0} is off the {1} by {1} board, which starts at {2}", number, size, base);
        number -= base;
    }
}

}  // namespace

int base_of(const Input& input, std::span<const int> numbers, std::size_t size,
            std::optional<int> otherwise) {
    const auto [least, most] = std::ranges::minmax(numbers);
    if (least == 0 || std::cmp_greater_equal(most, size)) return std::min(least, 1);
    // An answer's verdict is the same either way.
    input.require(otherwise || input.is_answer(), unclear_base,
                  "no 0 or {} shows where the numbering starts", size);
    return otherwise.value_or(0);
}

Found of_columns(const Input& input, BoardForm form, Columns columns, std::optional<int> base) {
    if (!base) base = base_of(input, columns, columns.size(), input.options.base);
    number_from_zero(input, columns, static_cast<int>(columns.size()), *base);
    return {std::move(columns), form};
}

Found of_pairs(const Input& input, BoardForm form, std::optional<int> size, Pairs queens,
               Pairs blocks, int base) {
    const int n = size.value_or(static_cast<int>(queens.size() / 2));
    input.require(size || (n > 1 && blocks.empty() && std::ranges::max(queens) == n - 1 + base),
                  unclear_text, "these squares fill no board; put a size like 'n = 8' above");
    number_from_zero(input, queens, n, base);
    number_from_zero(input, blocks, n, base);
    if (blocks.empty() && std::cmp_equal(queens.size() / 2, n)) {
        Columns columns(n, -1);
        for (std::size_t i = 0; i < queens.size(); i += 2) columns[queens[i]] = queens[i + 1];
        if (std::ranges::count(columns, -1) == 0) return {std::move(columns), form};
    }
    input.require(n <= Board::max_size, "above 1000 rows, the limit, each row needs one queen");
    Board board(n);
    for (std::size_t i = 0; i < queens.size(); i += 2) {
        input.require(!board.has_queen({queens[i], queens[i + 1]}), "a square is named twice");
        board.place({queens[i], queens[i + 1]});
    }
    for (std::size_t i = 0; i < blocks.size(); i += 2) board.block({blocks[i], blocks[i + 1]});
    return {std::move(board), form};
}

Found of_squares(const Input& input, std::span<const int> squares) {
    const int n = input.size.value_or(static_cast<int>(squares.size()));
    input.require(n <= notation::max_algebraic_size, "squares like b4 end at 26 rows, not {}", n);
    Pairs queens;
    for (const int value : squares) {
        input.require(value % 100 <= n && value / 100 < n, unclear_text,
                      "{0:c}{1} is off the {2} by {2} board; put a size like 'n = 8' above",
                      'a' + value / 100, value % 100, n);
        queens.insert(queens.end(), {n - value % 100, value / 100});
    }
    return of_pairs(input, BoardForm::algebraic, n, std::move(queens), {}, 0);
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
Found read_fen(Input& input) {
    const std::string_view text = past(input.rest, " \t\"'");
    input.rest = past(text, is_in_fen);
    const std::string rows = std::string(text.data(), input.rest.data()) + '/';
    // Whose move it is, and the other fields of a game, say nothing here.
    static const std::regex fields(R"(( [wb] - -( \d+ \d+)?)?[.\s,;|"']*)", std::regex::icase);
    if (input.rest.size() > 999 ||
        !(input.rest.empty() || std::regex_match(std::string(input.rest), fields)))
        input.expected("a FEN's digit, Q or /");
    input.is_finished = true;
    const int n = static_cast<int>(std::ranges::count(rows, '/'));
    Pairs queens;
    for (int row = 0, column = 0, gap = 0; const char sign : rows) {
        if (is_digit(sign)) gap = std::min(10 * gap + sign - '0', 10 * Board::max_size);
        if (is_digit(sign)) continue;
        column += std::exchange(gap, 0);
        input.require(sign == '/' ? column == n : column < n,
                      "the FEN has {0} rows, so each needs {0} squares", n);
        if (sign != '/') queens.insert(queens.end(), {row, column++});
        if (sign == '/') column = 0, ++row;
    }
    return of_pairs(input, BoardForm::fen, n, std::move(queens), {}, 0);
}

}  // namespace nqueens::reading
