// ASP facts, numbered from 1: `board(4).` or `num(1..4).`, then `block(1,1).` and `queen(2,4).`

#include <fmt/format.h>

#include <set>

#include "notation/draft.hpp"
#include "notation/tokens.hpp"

namespace nqueens::notation {
namespace {

void read_numbers(const Text& text, Tokens& tokens, std::set<int>& numbers) {
    const int first = tokens.number();
    int last = first;
    if (tokens.accept('.')) {
        tokens.expect('.');
        last = tokens.number();
    }
    if (first < 1 || last < first) text.fail("num counts upwards from 1");
    require_board_size(text, last);
    for (int number = first; number <= last; ++number) numbers.insert(number);
}

}  // namespace

Board read_facts(Text& text, std::optional<int> size) {
    Tokens tokens(text);
    Draft draft(text, size);
    std::set<int> numbers;
    std::uint64_t numbers_line = 0;
    while (tokens.peek() != Text::end) {
        const std::string name = tokens.word();
        tokens.expect('(');
        if (name == "board") {
            size = tokens.number();
            draft.set_size(*size);
        } else if (name == "num") {
            read_numbers(text, tokens, numbers);
            numbers_line = text.line_number();
        } else if (name == "queen" || name == "block") {
            const int row = tokens.number();
            tokens.expect(',');
            const Square square{row, tokens.number()};
            draft.add(name == "queen" ? Draft::Piece::queen : Draft::Piece::block, square, 1);
        } else {
            text.fail(quote(name) + " is none of the facts num, board, block and queen");
        }
        tokens.expect(')');
        tokens.accept('.');
    }
    if (!numbers.empty()) {
        const int last = *numbers.rbegin();
        if (last != std::ssize(numbers)) {
            text.fail_at(numbers_line, fmt::format("num leaves gaps between 1 and {}", last));
        }
        if (size && *size != last) {
            text.fail_at(numbers_line,
                         fmt::format("the board has two sizes, {} and {}", *size, last));
        }
        draft.set_size(last);
    }
    return draft.finish("a fact like 'board(8).'");
}

}  // namespace nqueens::notation
