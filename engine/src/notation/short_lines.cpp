// Lines of one or two numbers, which mean something only beside their neighbours.

#include <utility>

#include "notation/readings.hpp"

namespace nqueens::notation {
namespace {

const Token& last_number(const TextLine& line) {
    return line
        .tokens[line.kinds.find_last_of(line.has_words && has_any(line.kinds, "N") ? "N" : "bnN")];
}

/// Whether the line ends in `length` digits that could be columns, with at most so many
/// repeats.
bool could_be_tight(const TextLine& line, std::size_t length, std::size_t repeats) {
    if (line.shape != Shape::number) return false;
    const std::string_view text = last_number(line).text;
    if (text.size() != length || !has_only(text, "0123456789")) return false;
    const auto [least, most] = ranges::minmax(text);
    const int n = static_cast<int>(length);
    return most - '0' <= n && most - least < n &&
           std::set(text.begin(), text.end()).size() + repeats >= length;
}

Found read_tight(Input& input, std::string_view digits) {
    Row row{{}, input.start};
    for (const char digit : digits) row.cells.push_back(digit - '0');
    input.drop();
    if (row.cells.size() > 1) input.tight = input.boards + 1;
    return BoardRecord{as_columns(input, std::move(row), input.options.base), input.start};
}

/// `Best: 2413` is a board among boards of its size, and `Seed 2413` above a grid is its title.
Found read_number_after_words(Input& input, const Token& number) {
    const TextLine& line = input.line();
    const std::size_t length = number.text.size();
    const auto names_board = [&](const Token& word) {
        return word.is({"solution", "board", "answer"}) ||
               (word.is({"n"}) && (&word)[1].is('=') && std::cmp_equal((&word)[2].value, length));
    };
    const bool follows_name = &number != line.tokens.data() && (&number)[-1].is({":", "is"});
    const bool is_named = follows_name && ranges::any_of(line.tokens, names_board);
    const bool is_last = ranges::none_of(&number + 1, &line.tokens.back(), &Token::is_item);
    const bool fits = std::cmp_equal(length, input.last.size);
    const bool could_be = could_be_tight(line, length, fits ? length : is_named ? length / 2 : 1);
    if (fits && input.tight == input.boards && number.value != input.boards &&
        (is_last || could_be))
        return read_tight(input, number.text);
    const bool is_serial = number.value == input.boards || number.value == input.boards + 1;
    if (is_serial || !could_be) return input.pass_talk();
    std::size_t ahead = 1;
    while (ahead < 12 && input.line(ahead).shape < Shape::number) ++ahead;
    const TextLine& next = input.line(ahead);
    const bool is_first = input.boards == 0 && could_be_tight(line, length, 0);
    const bool is_title = next.shape > Shape::number && !next.has_words;
    if (is_named ||
        (could_be_tight(next, length, length) &&
         (is_last || next.kinds.rfind('N') == line.kinds.rfind('N'))) ||
        (is_last && (input.wants(BoardForm::columns) || (!is_title && (fits || is_first))))) {
        return read_tight(input, number.text);
    }
    // With words after them, they are more likely a time or a count.
    if (!is_last) return input.pass_talk();
    input.warn(input.start, Reason::unclear_form,
               "these digits are taken for talk, not for columns");
    return input.pass_talk();
}

}  // namespace

/// A number alone is columns with no blanks, or a size, a count of boards or a serial number.
Found read_number(Input& input) {
    const TextLine& line = input.line();
    const Token& number = last_number(line);
    if (line.has_words) return read_number_after_words(input, number);
    const int length = static_cast<int>(number.text.size());
    const TextLine& next = input.line(input.solid(1));
    const bool is_count = number.value == input.boards && length > 1 && next.shape <= Shape::talk;
    const bool heads_list = next.shape == Shape::list && std::ssize(next.text) > number.value;
    const bool heads_grid = !has_only(input.line(1).text, " \t,;") && next.shape != Shape::number &&
                            (next.shape == Shape::row || next.may_be_row) && number.value > 0;
    const bool fits = length == 1 || input.boards == 0 || length == input.last.size;
    const bool has_columns =
        (length == 1 || length > 3) && could_be_tight(line, length, fits ? length : 0);
    const bool is_tight = !is_count && !(length > 1 ? heads_list : heads_grid) &&
                          (has_columns || (input.tight == input.boards && length > 2));
    // Three in a row may be a board with a column a line.
    std::size_t lines = 1;
    const bool is_own = is_tight && (length > 1 || next.text == line.text);
    const std::size_t most = is_own ? 1 : Input::max_talk;
    while (lines < most && input.line(lines).shape == Shape::number &&
           !input.line(lines).has_words && !starts_grid(input, lines))
        ++lines;
    if (lines > 2 || number.value < 0) return input.refuse(lines);
    if (!has_only(number.text, "0123456789")) return input.pass_talk();
    if (!is_tight) return input.take_size(number.value, false);
    if (number.value == 1 && (input.boards > 0 ? input.last.size > 1 : next.shape > Shape::number))
        input.warn(input.start, Reason::unclear_form, "1 alone is read as a board of one square");
    return read_tight(input, number.text);
}

/// Lines of two numbers are a board's pairs, unless they are too few.
Found read_pairs(Input& input) {
    Rows pairs;
    const bool has_words = input.line().has_words;
    while (pairs.size() <= Board::max_size) {
        const TextLine& line = input.line(pairs.size());
        if (line.shape != Shape::pair || line.has_words != has_words) break;
        const std::size_t last = line.kinds.find_last_of("bnN");
        const std::size_t first = line.kinds.find_last_of("bnN", last - 1);
        pairs.push_back({{line.tokens[first].value, line.tokens[last].value}, line.number});
    }
    const int most = ranges::max(pairs[0].cells);
    if (trimmed(input.line().text) == "2/2" && pairs.size() < 3) return read_fen(input);
    if (pairs.size() < 3 && !input.wants(BoardForm::pairs)) {
        const bool is_count =
            input.boards > 0 && !input.size && most > std::max(input.last.size, 2);
        if ((has_words || is_count) && pairs.size() == 1) return input.pass_talk();
    }
    const bool are_two = pairs.size() < 3 && input.size.value_or(2) == 2;
    if (!has_words && (input.options.form ? input.wants(BoardForm::columns) : are_two)) {
        input.line().shape = Shape::list;
        return {};
    }
    input.drop(pairs.size());
    return read_group(input, {{{}, input.start}, 0, std::move(pairs)});
}

}  // namespace nqueens::notation
