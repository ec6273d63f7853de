// Gathers tokens into groups. A pair, or a list of only squares, is a row of the group around it,
// and any other list is a board. A line is a group too, with no brackets. No JSON library would do:
// it reads neither Python, NumPy nor Prolog, nor one board of a list that is still being written.

#include <utility>

#include "notation/readings.hpp"

namespace nqueens::notation {
namespace {

void add_cell(Input& input, Group& group, int cell) {
    // A matrix on one line has a cell for each square.
    const int most = input.options.max_size;
    if (std::ssize(group.cells) == std::max(most, Board::max_size * Board::max_size + 1)) {
        input.give_up(fmt::format("the board has more than {} rows, the limit", most));
    }
    if (group.cells.empty()) group.cells.reserve(group.bracket == 0 ? 16 : 2);
    group.cells.push_back(cell);
}

/// A row of one square is a cell: ['.', 'Q'].
void add_row(Input& input, Group& group, Row row) {
    const std::size_t cells = row.cells.size();
    if (cells < 2) return add_cell(input, group, cells == 0 ? blank_cell : row.cells[0]);
    if (group.rows.size() * cells > 2 * Board::max_size * Board::max_size) {
        input.give_up(fmt::format("the board has more than {} rows, the limit", Board::max_size));
    }
    group.rows.push_back(std::move(row));
}

void add_token(Input& input, Group& group, const Token& token) {
    const Token& next = (&token)[1];
    const std::size_t cells = group.cells.size();
    if (group.partings.size() + 1 == cells && cells <= 2 * Board::max_size && token.kind != '"') {
        const bool is_wide = cells == 1 && next.is_number() && token.gap > next.gap + 1;
        const char sign = token.is(',') && next.gap > 0 ? '~' : token.text[0];
        group.partings += token.is_item() ? (is_wide ? '\t' : ' ') : sign;
    }
    if (token.is_number()) return add_cell(input, group, token.value);
    if (token.kind == ',' && next.kind != ',') return;
    if (group.bracket != 0 && (token.kind == 's' || token.is({"true", "false"}))) {
        const Token sign = token.kind == 's' ? token : Token{'s', token.is({"true"}) ? "1" : "0"};
        return add_row(input, group, cut_row({&sign, 1}, input.line().number));
    }
    if (cells > 0 && token.is({",", ";"}) && next.text == token.text && (&next)[1].is_number()) {
        group.fault = "a cell between the columns is empty; give one for each row";
    }
    // Names, as in q(1,2), and full stops say nothing, and a SAT solver starts its lines with v.
    const bool is_silent = (token.kind == 'v' && !token.is({"block"})) || token.is('v') ||
                           (token.is('.') && token.gap == 0);
    if (token.is_item() && !is_silent && group.fault.empty()) {
        group.fault = quote(token.text) + " is not a column; use whole numbers from 0 or from 1";
    }
}

/// Whether a line's own group ends at the token. What follows is then read as another line.
bool ends_line(Input& input, const Group& group, const Token& token) {
    const std::size_t cells = group.cells.size();
    if (token.kind == 0) {
        // A SAT model goes on until its 0, and R starts each line of a vector with a place: [26].
        const Token& first = input.line().tokens[0];
        const bool wraps = cells > 2 && (first.is('v') ? group.cells.back() != 0 : first.is('['));
        const std::string start =
            first.is('v') ? "v " : (wraps ? fmt::format("[{}]", cells + 1) : "");
        if (!wraps || !trimmed(input.line(1).text).starts_with(start)) return true;
        input.drop();
        return false;
    }
    if (token.kind == '(') return cells > 2 && input.line().tokens[0].kind != '(';
    if (token.kind == ')' || group.held_boards) return token.kind != ',';
    if (!token.is_any("w:") || !group.rows.empty()) return token.is_any("w:");
    // A word where a column should be is a fault.
    if (cells < 3 || (&token)[1].is_number()) return false;
    return group.partings.size() < cells || group.partings[0] != group.partings.back();
}

std::optional<Group> close_group(Input& input, std::vector<Group>& open) {
    Group group = std::move(open.back());
    open.pop_back();
    group.bracket == 0 ? input.end_tokens() : void(input.take());
    const std::size_t cells = group.cells.size();
    if (!open.empty() && group.rows.empty() && cells > 0 && !group.held_boards) {
        const bool is_cell = cells == 1 && (group.bracket == '(' || open.back().bracket == 0);
        const bool is_row = cells == 2 || (cells > 2 && ranges::max(group.cells) <= 1);
        if (is_cell || (is_row && !input.wants(BoardForm::columns))) {
            if (open.back().fault.empty()) open.back().fault = std::move(group.fault);
            add_row(input, open.back(), std::move(group));
            return std::nullopt;
        }
    }
    // Beside boards may stand a serial number, a cost or a type: (1, [1, 3, 0, 2]).
    const bool is_empty = group.rows.empty() && cells <= (group.held_boards ? 2 : 0);
    if (!open.empty()) open.back().held_boards |= !is_empty || group.held_boards;
    if (is_empty && group.held_boards) return std::nullopt;
    if (!group.fault.empty()) input.fail(group.line, group.fault);
    return is_empty ? std::nullopt : std::optional(std::move(group));
}

/// Takes a string, which is a row, or else one token and any numbers and commas after it.
void add_tokens(Input& input, Group& group) {
    TextLine& line = input.line();
    const Token& first = line.tokens[line.at++];
    if (first.kind == '"' && group.bracket != 0) {
        const Token* last = &first + 1;
        while (last->kind != 0 && input.take().text != first.text) ++last;
        return add_row(input, group, cut_row({&first + 1, last}, line.number));
    }
    add_token(input, group, first);
    while (!group.held_boards && line.tokens[line.at].is_any("bnN,")) {
        add_token(input, group, line.tokens[line.at++]);
    }
}

}  // namespace

std::optional<Group> next_group(Input& input, std::vector<Group>& open) {
    while (!open.empty()) {
        Group& group = open.back();
        const Token& token = input.peek(group.bracket != 0);
        const char kind = token.kind;
        const bool is_anew = token.is_any("w(") && input.line().at == 0 && group.cells.size() > 2;
        if (group.bracket == 0 ? ends_line(input, group, token) : kind == ')') {
            if (std::optional<Group> whole = close_group(input, open)) return whole;
        } else if (group.bracket != 0 && (kind == 0 || is_anew)) {
            input.end_tokens();
            input.fail(std::exchange(open, {}).back().line, "the bracket here is not closed");
        } else if (kind == '(') {
            if (open.size() > 8) input.give_up("the lists are nested too deeply for boards");
            Group inner{{{}, input.line().number}, input.take().text[0]};
            if (inner.bracket == '{' && starts_key(&input.peek())) {
                group.held_boards = true;
                return Group{{{}, inner.line}, '"'};
            }
            open.push_back(std::move(inner));
        } else if (kind != 0) {
            add_tokens(input, group);
        }
    }
    return std::nullopt;
}

}  // namespace nqueens::notation
