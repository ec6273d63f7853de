// Boards that are stated piece by piece, as names with values, in any order:
//   CSPLib  letting n = 8, then init (queens, from 0), blocks (from 1), or numdiags and diags
//   ASP     board(8). or num(1..8). then queen(2,4). and block(1,1). all from 1
//   JSON    {"n":8,"queens":[[1,3]],"blocks":[]} from 0, or {"n":4,"columns":[1,3,0,2]}

#include <map>
#include <utility>

#include "notation/readings.hpp"

namespace nqueens::notation {
namespace {

struct Statements {
    Input& input;
    std::uint64_t line;
    std::optional<int> size = {};
    std::map<std::string, Group> values = {};
    Rows queens = {};
    Rows blocks = {};
    std::set<int> nums = {};
    bool is_count = false;  ///< A count's record numbers from 0, unless it says otherwise.

    bool accept(char sign, bool across = true) {
        return input.peek(across).is(sign) && input.take().kind != 0;
    }

    void expect(bool is_there, std::string_view wanted) const {
        if (is_there) return;
        const std::string found = input.peek().kind == 0 ? "the end" : quote(input.peek().text);
        input.fail(input.line().number, fmt::format("expected {}, but found {}", wanted, found));
    }

    void set_size(int rows, std::uint64_t at) {
        if (!size) size = rows;
        input.fail_if(*size != rows, at, "the board has two sizes, {} and {}", *size, rows);
    }

    /// Reads a number or a list, and keeps it as `name` says.
    void read_value(const Token& name) {
        expect(input.peek().is_any("bnN("), "a number or a list");
        const std::uint64_t at = input.line().number;
        const Token& first = input.take();
        Group value{{{first.value}, at}};
        if (std::vector<Group> open{{{{}, at}, first.text[0]}}; first.kind == '(') {
            value = next_group(input, open).value_or(Group());
            input.fail_if(!open.empty(), at, "{} holds lists that are no pairs", name.text);
        }
        const Columns& cells = value.cells;
        if (name.is({"queen", "block"})) value = {{}, 0, {value}};
        const auto is_pair = [](auto& all) { return all.size() == 2 && ranges::min(all) >= 0; };
        const bool are_columns = name.is({"columns"}) || (name.is({"queens"}) && !cells.empty());
        if (name.is({"n", "board", "numdiags", "base", "num"})) {
            const bool is_one = cells.size() == (value.partings == "." ? 2 : 1);  // or a range
            input.fail_if(!is_one || cells[0] < 0, at, "{} needs a number from 0 up", name.text);
        } else {
            const bool are_pairs =
                cells.empty() && ranges::all_of(value.rows, is_pair, &Row::cells);
            input.fail_if(!(are_columns ? value.rows.empty() : are_pairs), at, "{} needs {}",
                          name.text, are_columns ? "numbers" : "pairs");
        }
        if (name.is({"n", "board"})) return set_size(cells[0], at);
        if (name.is({"num"})) {
            input.require_board_size(at, std::max(cells.back(), 0));
            for (int number = cells[0]; number <= cells.back(); ++number) nums.insert(number);
            return;
        }
        Rows& pairs = name.is({"block", "blocks"}) ? blocks : queens;
        if (!name.is({"diags"})) pairs.insert(pairs.end(), value.rows.begin(), value.rows.end());
        input.require_board_size(at, pairs.size() / (Board::max_size + 1));
        if (name.is({"queen", "block"})) return;
        const std::string key(are_columns ? "columns" : name.text);
        input.fail_if(!values.emplace(key, std::move(value)).second, at, "{} is given twice", key);
    }

    /// The tokens up to one of these kinds, as one word in lower case.
    std::string take_name(Set stops) {
        std::string name;
        while (input.peek(false).kind != 0 && !input.peek().is_any(stops)) {
            if (input.peek().is({"be"}) && stops(':')) break;
            name += input.take().text;
        }
        ranges::transform(name, name.begin(), lower);
        return name;
    }

    /// Reads a statement, and returns whether the board has another. A puzzle takes the rest of the
    /// text, past any talk. A solver's answer takes a line, or a line for each queen.
    bool read_statement(bool are_facts) {
        if (input.peek().is({"letting"})) input.take();
        const std::string text = input.peek().is({"language"}) ? take_name("") : take_name(":(bnN");
        const Token name{'w', std::string_view(text).substr(text.starts_with('.'))};
        if (!text.starts_with("language")) {
            const bool is_fact = name.is({"board", "num", "queen", "block"});
            if (are_facts ? !is_fact : !name.is({"n", "init", "blocks", "numdiags", "diags"})) {
                input.fail(input.line().number, quote(text) + " is no part of such a board");
            }
            if (input.peek().is({"=", "be"})) input.take();
            read_value(name);
        }
        const bool has_stop = accept('.', false);
        const int rows = nums.empty() ? size.value_or(0) : *nums.rbegin();
        input.require_board_size(input.line().number, rows);
        if (!accept(';', false)) accept(',', false);
        if (input.peek(false).kind != 0) return true;
        if (!has_stop && are_facts && queens.size() > 1 && queens[0].line == input.line().number)
            return false;
        const bool is_puzzle = !are_facts || (has_stop && std::ssize(queens) < rows);
        for (input.drop(); is_puzzle && input.line().shape != Shape::end; input.pass_over()) {
            if (input.line().shape > Shape::rule || has_any(input.line().text, "([=")) break;
        }
        if (!is_puzzle && input.line(input.solid(0)).shape != Shape::statements) return false;
        input.line().at = 0;
        return input.peek().kind != 0;
    }

    /// Reads `"key": value`. The value of an unknown key is passed over, unless it holds a list.
    void read_member() {
        expect(starts_key(&input.peek()), "a key in quotes");
        input.take();
        const std::string key = take_name("\"");
        input.line().at += 2;
        const Token name{'w', key};
        const bool is_list = input.peek().is('[') && name.is({"columns", "queens", "blocks"});
        if (is_list || name.is({"n", "base"})) return read_value(name);
        input.fail_if(
            input.peek().is('"') &&
                name.is({"board", "solution", "columns", "queens", "blocks", "grid", "fen"}),
            input.line().number, "'{}' holds text; give the board as a list, under 'columns'", key);
        is_count |= key == "count" || key == "method";
        bool is_quoted = false;
        for (int depth = 0; depth > 0 || is_quoted || !input.peek().is({",", "}"}); input.take()) {
            const Token& token = input.peek();
            expect(token.kind != 0, "the end of the object");
            if (token.is('[') && !is_quoted && key != "by_square")
                input.fail(input.line().number, "the unknown key " + quote(key) + " holds a list");
            is_quoted ^= token.is('"');
            if (!is_quoted) depth += (token.kind == '(' ? 1 : 0) - (token.kind == ')' ? 1 : 0);
        }
    }

    void block_diagonals(Board& board) {
        const Rows& diagonals = values["diags"].rows;
        const Row& used = values["numdiags"];
        const std::size_t count = used.cells.empty() ? diagonals.size() : used.cells[0];
        input.fail_if(count > diagonals.size(), used.line,
                      "numdiags is {}, but diags lists only {}", count, diagonals.size());
        const int n = board.size();
        for (const auto& [pair, at] : std::span(diagonals).first(count)) {
            input.fail_if(pair[1] > 1, at, "a diagonal's kind is 0 or 1, not {}", pair[1]);
            input.fail_if(pair[0] > 2 * n - 2, at, "diagonal {0} is off the {1} by {1} board",
                          pair[0], n);
            for (int row = 0; row < n; ++row) {
                const int column = pair[1] == 1 ? pair[0] - row : row + n - 1 - pair[0];
                if (column >= 0 && column < n) board.block({row, column});
            }
        }
    }

    BoardRecord finish(BoardForm form, int base, int block_base) {
        input.fail_if(!nums.empty() && (nums.contains(0) || *nums.rbegin() != std::ssize(nums)),
                      line, "num must count from 1, with no gaps");
        if (!nums.empty()) set_size(*nums.rbegin(), line);
        Columns columns;
        if (values.contains("columns")) {
            columns = as_columns(input, std::move(values["columns"]), base);
            set_size(static_cast<int>(columns.size()), line);
            if (queens.empty() && blocks.empty()) return {std::move(columns), line, form};
        }
        if (!size && form != BoardForm::csplib && blocks.empty() && queens.size() > 1) {
            return {read_group(input, {{{}, line}, 0, queens}).board, line, form};
        }
        if (!size) size = input.size;
        input.fail_if(!size, line, "the board has no size; put a line like 'n = 8' above");
        input.require_board_size(line, *size);
        Board board = columns.empty() ? Board(*size) : Board::from_columns(columns);
        put_pairs(input, board, queens, base, true);
        put_pairs(input, board, blocks, block_base, false);
        block_diagonals(board);
        return {std::move(board), line, form};
    }
};

}  // namespace

BoardRecord read_statements(Input& input) {
    const bool are_facts = starts_fact(&input.peek());
    Statements board{input, input.line().number, input.size_is_named ? input.size : std::nullopt};
    try {
        while (board.read_statement(are_facts)) continue;
    } catch (const Error&) {
        input.close();
        throw;
    }
    input.end_tokens();
    return board.finish(are_facts ? BoardForm::asp : BoardForm::csplib, are_facts ? 1 : 0, 1);
}

BoardRecord read_object(Input& input, std::uint64_t line) {
    Statements object{input, line};
    try {
        for (; !object.accept('}'); object.accept(',')) object.read_member();
    } catch (const Error&) {
        // The next object is not to be lost with this one.
        while (input.peek().kind != 0 && (input.line().at > 0 || input.peek().gap > 0)) {
            if (input.take().is('}')) break;
        }
        throw;
    }
    const Columns& stated = object.values["base"].cells;
    const int base = stated.empty() ? input.options.base * !object.is_count : stated[0] > 0;
    return object.finish(BoardForm::json, base, base);
}

}  // namespace nqueens::notation
