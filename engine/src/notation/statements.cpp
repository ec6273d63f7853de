// Boards that are stated piece by piece, as names with values, in any order:
//   CSPLib  letting n = 8, then init (queens, from 0), blocks (from 1), or numdiags and diags
//   ASP     board(8). or num(1..8). then queen(2,4). and block(1,1). all from 1
//   JSON    {"n":8,"queens":[[1,3]],"blocks":[]} from 0, or {"n":4,"columns":[1,3,0,2]}

#include <cstdio>

#include "notation/readings.hpp"

namespace nqueens::notation {
namespace {

struct Statements {
    Input& input;
    BoardForm form;
    std::uint64_t line;
    std::optional<int> size = {}, base = {};
    std::optional<Pair> diagonals_used = {};
    std::optional<Columns> columns = {};
    Pairs queens = {}, blocks = {}, diagonals = {};
    std::set<int> nums = {};
    unsigned given = 0;     ///< A bit for the first letter of each list's name.
    bool is_count = false;  ///< A count's record numbers from 0, unless it says otherwise.

    void set_size(int rows, std::uint64_t at) {
        input.fail_if(size.value_or(rows) != rows, at, "the board has two sizes, {} and {}",
                      size.value_or(0), rows);
        size = rows;
    }

    void add_number(const Row& row) {
        int first = 0, last = 0;
        char more = 0;
        const bool is_range =
            row.is({"num"}) && !row.cells.empty() &&
            std::sscanf(row.item.c_str(), "%9d..%9d%c", &first, &last, &more) == 2;
        if (!is_range) first = last = number_in(input, row);
        if (row.is({"base"})) base = first > 0 ? 1 : 0;
        if (row.is({"numdiags"})) diagonals_used = {{first, 0}, row.line};
        if (row.is({"n", "board"})) set_size(first, row.line);
        if (form == BoardForm::asp) input.require_board_size(row.line, last);
        while (row.is({"num"}) && first <= last) nums.insert(first++);
    }

    void add_list(Row& row) {
        const bool is_flat = !row.is_nested && !row.cells.empty(), is_fact = form == BoardForm::asp;
        const bool are_columns = row.is({"columns"}) || (row.is({"queens"}) && is_flat);
        const unsigned bit = 1U << (are_columns ? 'c' : row.name[0]) % 32;
        input.fail_if(!is_fact && row.lead == ':' && (given & bit) != 0, row.line,
                      "{} is given twice", row.name);
        given |= bit;
        input.require_numbers(row);
        if (are_columns) {
            input.fail_if(row.is_nested || columns, row.line, "{} needs numbers", row.name);
            columns = std::move(row.cells);
        } else if (is_flat || is_fact || row.is_nested) {
            const bool is_pair = row.cells.size() == 2 && ranges::min(row.cells) >= 0;
            input.fail_if(!is_pair || is_flat != is_fact, row.line, "{} needs pairs", row.name);
            Pairs& pairs = row.is({"diags"})             ? diagonals
                           : row.is({"block", "blocks"}) ? blocks
                                                         : queens;
            pairs.push_back({row.pair, row.line});
            input.require_board_size(row.line, pairs.size() / (Board::max_size + 1));
        }
    }

    /// The value of an unknown key is passed over, unless it holds a list.
    void add_member(Row& row) {
        if (row.is({"n", "base"})) return add_number(row);
        const bool is_known = row.is({"columns", "queens", "blocks"});
        if (row.bracket == '[' && !is_known && row.name != "by_square")
            input.fail(row.line, "the unknown key " + quote(row.name) + " holds a list");
        input.fail_if(
            (is_known || row.is({"board", "solution", "grid", "fen"})) && has_any(row.item, "\"'"),
            row.line,
            "'{}' holds text or an object; use lists of numbers, as in \"columns\":[1,3,0,2]",
            row.name);
        if (is_known && row.bracket == '[') return add_list(row);
        is_count |= row.is({"count", "method"});
    }

    void add(Row& row) {
        if (row.shape == Shape::unclear) input.refuse(row);
        const bool is_own = row.form == form, is_fact = is_own && form == BoardForm::asp;
        if (is_own && form == BoardForm::json) return add_member(row);
        if (is_fact ? row.is({"board", "num"}) : is_own && row.is({"n", "numdiags"}))
            return add_number(row);
        if (is_fact ? row.is({"queen", "block"}) : is_own && row.is({"init", "blocks", "diags"}))
            return add_list(row);
        input.fail(row.line,
                   quote(row.name.empty() ? row.text : row.name) + " is no part of such a board");
    }

    /// Whether another statement follows the one just taken. A puzzle takes the rest of the text,
    /// past any talk. A solver's answer takes a line, or a line for each queen.
    bool goes_on(const Row& last) {
        if (input.row().shape == Shape::stop) {
            input.take();
            if (form == BoardForm::json ||
                (form == BoardForm::asp && !last.has_stop && queens.size() > 1))
                return false;
        }
        const int rows = nums.empty() ? size.value_or(0) : *nums.rbegin();
        if (form == BoardForm::asp && (!last.has_stop || std::ssize(queens) >= rows) &&
            input.row().line != last.line && input.row(input.solid(0)).form != form)
            return false;
        while (input.row().shape <= Shape::rule && !has_any(input.row().text, "([")) {
            if (input.row().shape == Shape::end) return false;
            if (input.row().shape == Shape::talk && has_any(input.row().text, "=")) break;
            input.pass_over();
            input.forget();
        }
        return true;
    }

    void block_diagonals(Board& board) const {
        const std::size_t count = diagonals_used ? diagonals_used->numbers[0] : diagonals.size();
        input.fail_if(count > diagonals.size(), diagonals_used.value_or(Pair()).line,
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

    std::variant<Board, Columns> finish() {
        const bool is_json = form == BoardForm::json;
        const int from =
            base.value_or(is_json && !is_count ? input.options.base : form == BoardForm::asp);
        input.fail_if(!nums.empty() && (nums.contains(0) || *nums.rbegin() != std::ssize(nums)),
                      line, "num must count from 1, with no gaps");
        if (!nums.empty()) set_size(*nums.rbegin(), line);
        if (columns) {
            columns = as_columns(input, std::move(*columns), line, from);
            set_size(static_cast<int>(columns->size()), line);
            if (queens.empty() && blocks.empty()) return std::move(*columns);
        }
        if (!size && form != BoardForm::csplib && blocks.empty() && queens.size() > 1)
            return board_of_pairs(input, queens);
        const int rows = size.value_or(input.size.value_or(-1));
        input.fail_if(rows < 0, line, "the board has no size; put a line like 'n = 8' above");
        input.require_board_size(line, rows);
        Board board = columns ? Board::from_columns(*columns) : Board(rows);
        put_pairs(input, board, queens, from, true);
        put_pairs(input, board, blocks, is_json ? from : 1, false);
        block_diagonals(board);
        return board;
    }
};

}  // namespace

int number_in(const Input& input, const Row& row) {
    const bool is_one = row.cells.size() == 1 && row.numbers == 1 && row.cells[0] >= 0;
    if (!is_one) input.fail(row.line, quote(row.name) + " needs a number from 0 up");
    return row.cells[0];
}

BoardRecord read_statements(Input& input) {
    Statements board{input, input.row().form.value_or(BoardForm::csplib), input.row().line};
    if (input.size && input.size_is_named && board.form == BoardForm::csplib) {
        board.size = input.size;
        board.line = input.size_line;
    }
    for (bool goes_on = true; goes_on; input.forget()) {
        Row& row = input.take();
        try {
            board.add(row);
        } catch (const Error&) {
            // The next object is not to be lost with this one. A puzzle has no next.
            input.has_ended = board.form != BoardForm::json;
            while (row.form == BoardForm::json && input.row().form == row.form) input.take();
            throw;
        }
        goes_on = board.goes_on(row);
    }
    return {board.finish(), board.line, board.form};
}

}  // namespace nqueens::notation
