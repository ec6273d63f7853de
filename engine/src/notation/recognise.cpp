#include "notation/recognise.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "notation/grid_row.hpp"

namespace nqueens::notation {
namespace {

bool has_only(std::string_view text, std::string_view allowed) {
    return text.find_first_not_of(allowed) == npos;
}

bool is_number(std::string_view field) {
    return !field.empty() && std::ranges::all_of(field, is_digit);
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// Takes the letters that start `text` off it, with the blanks after them. In lower case.
std::string take_word(std::string_view& text) {
    std::string word;
    for (; !text.empty() && is_letter(text.front()); text.remove_prefix(1)) word += lower(text[0]);
    text = trimmed(text);
    return word;
}

/// Brackets that hold more than one flat row, or that go on past the line.
bool starts_lists(std::string_view line) {
    if (line.starts_with('{')) return true;
    if (!line.starts_with('[') && !line.starts_with('(')) return false;
    const std::string_view inside = trimmed(line.substr(1));
    if (inside.empty() || has_only(inside.substr(0, 1), "[({") || line == "[]") return true;
    if (has_only(inside.substr(0, 1), "\"'") && inside.find(inside.front(), 1) > 2) return true;
    const std::size_t close = inside.find_first_of("])");
    return close == npos || (is_digit(inside.front()) && inside.find_first_of("[(") != npos);
}

/// For a line of nothing but digits and separators.
Form form_of_numbers(std::string_view line) {
    std::string_view rest = line;
    const std::string_view first = take_field(rest);
    const std::string_view tail = rest;
    std::size_t count = 1;
    for (std::string_view field = take_field(rest); !field.empty(); field = take_field(rest)) {
        const bool is_tight_row = count == 1 && field.size() > 1 && trimmed(rest).empty();
        if (!has_only(field, "01") || (field.size() > 1 && !is_tight_row)) {
            return column_labels(line) > 0 ? Form::column_labels : Form::columns;
        }
        if (is_tight_row) return Form::grid;
        ++count;
    }
    if (count == 1) {
        if (has_only(first, "01")) return trimmed(line) == "0" ? Form::columns : Form::grid;
        return line.find_first_of("[(") == npos ? Form::size : Form::columns;
    }
    // Too wide for a matrix, yet a board all the same: every queen in one column.
    if (count > Board::max_size && (tail.find('0') == npos || tail.find('1') == npos)) {
        return Form::columns;
    }
    const bool has_gap = line.find(",,") != npos || line.find(";;") != npos;
    return first == "0" || first == "1" || count >= 4 || has_gap ? Form::grid : Form::columns;
}

std::optional<Form> form_of_statement(std::string_view line) {
    const std::string word = take_word(line);
    if (is_one_of(word, {"num", "board", "block", "queen"}) && line.starts_with('(')) {
        // "Board (8 by 8)" is a title.
        if (has_only(line.substr(0, line.find(')')), "(-0123456789,. \t")) return Form::facts;
    }
    if (word == "letting" || (word == "language" && take_word(line) == "essence")) {
        return Form::parameters;
    }
    if (!line.starts_with('=')) return std::nullopt;
    if (is_one_of(word, {"init", "blocks", "numdiags", "diags"})) return Form::parameters;
    if (word != "n") return std::nullopt;
    line.remove_prefix(1);
    if (!is_number(take_field(line))) return Form::parameters;
    if (line.find('=') != npos && line.find('[') != npos) return Form::parameters;
    return take_field(line).empty() ? Form::size : Form::title;
}

bool starts_fen(std::string_view line) {
    const std::string_view field = take_field(line);
    if (field.find('/') == npos)
        return is_one_of(field, {"1", "Q", "q"}) && line.starts_with(" w ");
    return has_only(field, "0123456789/QqKkRrBbNnPp") && field.find_first_of("123456789Qq") != npos;
}

/// Two letters in a row that are neither squares of a grid nor a move like Qb4.
bool is_word(std::string_view field) {
    const auto is_text = [](char c) {
        return is_letter(c) || static_cast<unsigned char>(c) >= 0x80;
    };
    const auto is_square = [](char c) { return lower(c) == 'q' || lower(c) == 'x'; };
    const auto spell = [&](char a, char b) {
        return is_text(a) && is_text(b) && !(is_square(a) && is_square(b));
    };
    return std::ranges::adjacent_find(field, spell) != field.end() && !chess_square(field);
}

/// A board with a slip in it must be refused, not skipped, so a title has little else but words.
bool is_title(std::string_view line) {
    int words = 0;
    int data = 0;
    int run = 0;
    bool starts_with_data = false;
    for (std::string_view field = take_field(line); !field.empty(); field = take_field(line)) {
        const bool is_data = is_number(field) || chess_square(field) || has_only(field, ".Qq");
        starts_with_data = starts_with_data || (is_data && words == 0);
        words += is_word(field) ? 1 : 0;
        data += is_data ? 1 : 0;
        run = is_data ? run + 1 : 0;
        if (run == 3) return false;
    }
    return words > 0 && (!starts_with_data || data <= words + 1);
}

/// The forms that can follow a name on its line.
std::optional<Form> form_of_one_liner(std::string_view line) {
    const std::string_view content = trimmed(line);
    if (starts_lists(content)) return Form::lists;
    const auto is_numeric = [](char c) { return is_digit(c) || is_separator(c); };
    if (std::ranges::any_of(content, is_digit) && std::ranges::all_of(content, is_numeric)) {
        return form_of_numbers(line);
    }
    if (starts_fen(content)) return Form::fen;
    return std::nullopt;
}

bool is_named_board(std::string_view line) {
    const std::size_t length = name_length(line);
    if (length == 0) return false;
    std::string_view board = line.substr(length);
    const std::optional<Form> form = form_of_one_liner(board);
    // A date has slashes too.
    if (form == Form::fen) return board.find_first_of("Qq") != npos;
    if (form == Form::lists) return true;
    const bool starts_well = form.has_value() || chess_square(take_field(board));
    return starts_well && !is_title("name " + std::string(line.substr(length)));
}

}  // namespace

Form recognise(std::string_view line) {
    const std::string_view content = without_comment(line);
    if (has_only(content, " \t,;\"")) {
        if (content.size() < line.size()) return Form::comment;
        return has_only(content, " ") ? Form::blank : Form::void_row;
    }
    if (const std::optional<Form> form = form_of_one_liner(content)) return *form;
    if (const std::optional<Form> form = form_of_statement(trimmed(content))) return *form;
    if (is_named_board(content)) return Form::named_board;

    const std::string ascii = as_ascii(content);
    if (is_title(ascii)) return Form::title;
    if (column_labels(content) > 0) return Form::column_labels;
    std::string_view rest = ascii;
    const std::string_view first = take_field(rest);
    if (chess_square(first)) return Form::algebraic;
    // Columns with a slip in them get the columns' own message.
    const bool has_more_digits = rest.find_first_of("23456789") != npos;
    const bool has_squares =
        rest.find_first_of("Qq*_|") != npos || std::ranges::count(rest, '.') > 1;
    const bool starts_with_number = is_number(first.substr(first.starts_with('-') ? 1 : 0));
    return starts_with_number && has_more_digits && !has_squares ? Form::columns : Form::grid;
}

int column_labels(std::string_view line) {
    // Most lines of a long listing are turned away here, before any copying.
    const std::size_t start = line.find_first_not_of(" \t");
    if (start == npos || (line[start] >= '2' && line[start] <= '9')) return 0;
    std::string ascii = as_ascii(line);
    std::ranges::replace(ascii, '|', ' ');
    std::string_view rest = ascii;
    const std::string_view first = take_field(rest);
    const bool are_letters = first == "a" || first == "A";
    if (!are_letters && first != "0" && first != "1") return 0;
    const int base = first == "1" ? 1 : 0;
    int count = 1;
    for (std::string_view field = take_field(rest); !field.empty(); field = take_field(rest)) {
        const bool follows = are_letters ? field.size() == 1 && lower(field[0]) == 'a' + count
                                         : field == std::to_string(base + count);
        if (!follows) return 0;
        ++count;
    }
    // `0 1` is a row of a matrix.
    return (are_letters || base + count > 2) && count <= Board::max_size ? count : 0;
}

std::size_t name_length(std::string_view line) {
    const std::size_t mark = line.find_first_of(":=");
    return mark != npos && is_letter(trimmed(line).front()) ? mark + 1 : 0;
}

std::optional<ChessSquare> chess_square(std::string_view name) {
    if (name.size() > 2 && lower(name[0]) == 'q' && is_letter(name[1])) name.remove_prefix(1);
    if (name.size() < 2 || name.size() > 3 || !is_letter(name[0]) || name[1] == '0') return {};
    if (!is_number(name.substr(1))) return {};
    return ChessSquare{lower(name[0]) - 'a', std::stoi(std::string(name.substr(1)))};
}

}  // namespace nqueens::notation
