// Queens as (row, column) pairs, in numbers alone or in words.

#include "notation/readings.hpp"

namespace nqueens::notation {

bool names_blocks(std::string_view text) {
    const auto has = [&](std::string_view word) {
        return !ranges::search(text, word, {}, lower).empty();
    };
    return has("block") || has("forbid");
}

void refuse_blocks(Input& input, std::size_t rows) {
    input.fail(input.take(rows).line,
               "blocks are not read from a list; give them in a grid or in JSON");
}

void put_pairs(const Input& input, Board& board, const Pairs& pairs, int base, bool are_queens) {
    const int n = board.size();
    for (const auto& [pair, line] : pairs) {
        input.fail_if(ranges::min(pair) < base || ranges::max(pair) >= n + base, line,
                      "square {0},{1} is off the {2} by {2} board, numbered from {3}", pair[0],
                      pair[1], n, base);
        const Square square{pair[0] - base, pair[1] - base};
        are_queens ? board.place(square) : board.block(square);
    }
}

Board board_of_pairs(Input& input, const Pairs& pairs) {
    int least = Token::huge, most = 0;
    for (const Pair& pair : pairs) {
        least = std::min(least, ranges::min(pair.numbers));
        most = std::max(most, ranges::max(pair.numbers));
    }
    const int count = static_cast<int>(pairs.size());
    const std::uint64_t line = pairs[0].line;
    input.fail_if(is_sign(least), line, "a sign stands among the pairs");
    // A number alone above a whole board may as well count the boards.
    const bool has_size = input.size && (input.size_is_named || count < 4 || most > count);
    const int size = has_size ? *input.size : count;
    const int base = least == 0 ? 0 : (most == size ? 1 : input.options.base);
    input.require_board_size(line, size);
    input.fail_if(!has_size && (count < 2 || most != size - 1 + base), line,
                  "as (row, column) pairs these fill no board; if they are, put 'n = SIZE' above");
    if (base == 0 && least > 0)
        input.warn(line, Reason::unclear_base, "the pairs are read as numbered from 0");
    Board board(size);
    put_pairs(input, board, pairs, base, true);
    input.fail_if(board.queens().size() < pairs.size(), line, "a square is named twice");
    return board;
}

namespace {

/// Gives the rows of pairs that come next, and how many rows they span. An empty row ends them if
/// they could fill a board, or be a list of two columns.
std::pair<Pairs, std::size_t> gather_pairs(Input& input) {
    const Row& first = input.row();
    Pairs pairs;
    std::size_t length = 0;
    int least = 1, most = 0;
    for (std::size_t ahead = 0; pairs.size() <= Board::max_size;) {
        const Row& row = input.row(ahead);
        if (row.shape != Shape::pair || row.has_words != first.has_words) break;
        least = std::min(least, ranges::min(row.pair));
        most = std::max(most, ranges::max(row.pair));
        if (ahead > length && most < 3 && !row.has_words) break;
        pairs.push_back({row.pair, row.line});
        length = ++ahead;
        if (most - least >= std::ssize(pairs) && !input.size && row.bracket != '[')
            ahead = input.solid(ahead);
    }
    return {std::move(pairs), length};
}

/// How many lines from here differ only in their numbers and first letter, as `A: 2` and `B: 4` do.
/// It is 0 unless their last numbers go both up and down, and name nearly every column.
std::size_t placing_lines(Input& input) {
    const auto frame = [](std::string text) {
        std::erase_if(text.erase(0, 1), Set("0123456789 "));
        return text;
    };
    const Row& first = input.row();
    const bool is_title = first.numbers == 1 && first.pair[1] == input.boards + 1;
    if (is_title || first.numbers == 0 || first.numbers > 2) return 0;
    // The end of a long log may look the part by chance.
    const std::string wanted = frame(first.text);
    if (input.talk_line + 1 == first.line && frame(input.talk_text) == wanted) return 0;
    const auto is_alike = [&](const Row& row) {
        return row.shape == Shape::talk && frame(row.text) == wanted;
    };
    Columns last;
    while (last.size() < 100 && is_alike(input.row(last.size())))
        last.push_back(input.row(last.size()).pair[1]);
    if (last.size() < 4 || ranges::is_sorted(last) || ranges::is_sorted(last, std::greater()))
        return 0;
    const std::set<int> kinds(last.begin(), last.end());
    return *kinds.rbegin() <= std::ssize(last) + 1 && kinds.size() + 1 >= last.size() ? last.size()
                                                                                      : 0;
}

}  // namespace

Found read_talk(Input& input) {
    std::size_t pieces = 0;
    while (pieces < Input::max_talk && input.row(pieces).is_piece) ++pieces;
    if (pieces < 4) pieces = placing_lines(input);
    return pieces > 3 ? input.refuse(input.take(pieces)) : input.pass_talk();
}

/// Rows of two numbers are a board's pairs, unless they are too few.
Found read_pairs(Input& input) {
    Row& first = input.row();
    const auto [pairs, length] = gather_pairs(input);
    const int most = std::max(ranges::max(first.pair), ranges::max(pairs.back().numbers));
    // Only a puzzle has blocks, so any other title that names them is talk.
    bool has_blocks =
        input.size && input.talk_line + 1 == first.line && names_blocks(input.talk_text);
    for (std::size_t i = 0; i < length; ++i) has_blocks |= names_blocks(input.row(i).text);
    if (has_blocks) refuse_blocks(input, length);
    const bool is_few = pairs.size() < 3 && !input.wants(BoardForm::pairs);
    if (is_few && first.text == "2/2") return read_fen(input, first.text);
    const bool is_count = input.boards > 0 && !input.size && most > std::max(input.last.size, 2);
    const bool is_ratio = !input.size && has_any(first.partings, "/:");
    const bool is_talk = is_ratio || (first.has_words ? first.lead != ':' || most > 2
                                                      : is_count && !first.is_nested);
    if (is_few && pairs.size() == 1 && is_talk) return input.pass_talk();
    input.start_board(first, input.size && std::ssize(pairs) < *input.size);
    const bool are_columns = is_few && !first.cells.empty() && input.size.value_or(2) == 2 &&
                             (most < 3 || (pairs.size() == 1 && first.bracket == 0));
    if (input.options.form ? input.wants(BoardForm::columns) : are_columns) {
        first.cells.assign(first.pair.begin(), first.pair.end());
        return read_list(input, input.take());
    }
    input.take(length);
    return {{board_of_pairs(input, pairs), first.line, BoardForm::pairs}};
}

}  // namespace nqueens::notation
