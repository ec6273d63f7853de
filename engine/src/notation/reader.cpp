// Reading takes five steps. Bytes become lines (text), lines are cut into tokens (tokens), each
// line gets a shape (shape), lines or brackets are gathered into rows (grid, lists, short_lines,
// statements), and the rows are read in the one way that fits (marks, numbers). This file sends
// each line on by its shape, and holds each board to what stood above it.

#include <sstream>
#include <utility>

#include "notation/forms.hpp"
#include "notation/readings.hpp"

namespace nqueens {

using namespace notation;

class BoardReader::State {
  public:
    State(std::istream& source, const ReadOptions& options) : input(*source.rdbuf(), options) {}

    std::optional<BoardRecord> next() try {
        Found found;
        while (!found && !has_ended_) {
            if (!beside_.empty()) {
                found = read_grid();
            } else if (!open_.empty()) {
                found = read_list();
            } else if (Found repeat = input.take_repeat()) {
                accept(*repeat);
                return repeat;
            } else {
                found = read_line(input.line());
            }
        }
        if (!found) return found;
        accept(*found);
        const bool may_repeat =
            std::holds_alternative<Columns>(found->board) && found->form != BoardForm::numbered;
        input.repeats.forget();
        input.line_to_learn = may_repeat ? found->line : 0;
        return found;
    } catch (const Error&) {
        ++input.boards;
        input.size.reset();
        input.repeats.forget();
        input.line_to_learn = 0;
        if (input.is_closed) open_.clear();
        throw;
    }

    Input input;

  private:
    Found read_grid() {
        Rows rows = std::move(beside_.front());
        beside_.erase(beside_.begin());
        // One row is a whole board on a line, or two columns in a spreadsheet.
        if (Columns& cells = rows[0].cells; rows.size() == 1 && cells.size() > 1) {
            while (!is_sign(cells[1]) && cells.back() == blank_cell) cells.pop_back();
            return read_group(input, {rows[0], '['});
        }
        return BoardRecord{board_of_rows(input, rows), rows[0].line, BoardForm::grid};
    }

    Found read_list() {
        if (open_.empty()) open_.push_back({{{}, input.start}});
        std::optional<Group> group = next_group(input, open_);
        if (!group) return {};
        input.start = group->line;
        if (group->bracket == '"') return read_object(input, input.start);
        return read_group(input, std::move(*group));
    }

    Found read_line(const TextLine& line) {
        input.start = line.number;
        input.last.is_adjacent &= line.shape > Shape::talk || line.labels > 0;
        if (line.shape == Shape::end) return read_end();
        if (line.shape == Shape::blank) return input.pass_over();
        if (line.goes_on && !line.is_comment && line.shape != Shape::statements) {
            const bool is_row =
                line.may_be_row && has_any(line.text, "0") && has_any(line.text, "1");
            const bool is_cut = has_only(line.kinds, "bnN,") && !is_digit(line.text.back());
            if (!is_row && (is_cut || line.shape == Shape::list)) return read_list();
            input.give_up("only a list may pass 65,536 bytes a line; a grid ends at 1000 rows");
        }
        if (!line.is_comment && ++talk_ > Input::max_talk) {
            input.give_up("10,000 lines hold no board, which is the limit; start comments with #");
        }
        // R numbers the vectors of a list: [[1]], and then [1] 2 4 1 3.
        if (line.kinds.size() == 5 && line.text.starts_with("[[") &&
            input.line(1).text.starts_with("[1] "))
            return input.pass_over();
        if (line.labels > 0 && are_labels(line)) return input.pass_over();
        if (line.shape == Shape::rule || starts_grid(input, 0)) {
            beside_ = gather_grids(input);
            return {};
        }
        switch (line.shape) {
            case Shape::list: return read_list();
            case Shape::size: return input.take_size(line.tokens[line.at + 2].value, true);
            case Shape::number: return read_number(input);
            case Shape::pair: return read_pairs(input);
            case Shape::squares: return read_algebraic(input);
            case Shape::fen: return read_fen(input);
            case Shape::statements: return read_statements(input);
            case Shape::unclear: return input.refuse(1);
            default: return read_talk();
        }
    }

    Found read_talk() {
        std::size_t pieces = 0;
        while (pieces < Input::max_talk && input.line(pieces).is_piece) ++pieces;
        return pieces > 3 ? input.refuse(pieces) : input.pass_talk();
    }

    /// `0 1 2 3` labels the columns of a grid above or below it, and is otherwise a board.
    bool are_labels(const TextLine& line) {
        if (input.options.form && !input.wants(BoardForm::grid)) return false;
        const bool is_heading = line.has_words || line.kinds.starts_with("(,");
        if (is_heading && input.line(1).shape == Shape::list && !starts_grid(input, 1)) {
            input.warn(input.start, Reason::unclear_form, "this is read as a table's heading");
            return true;
        }
        // Only labels that look the part may have an empty line between them and their grid.
        const bool is_set_off = !is_digit(line.text[0]);
        const bool fits = input.last.form == BoardForm::grid && input.last.size == line.labels;
        if (!fits || !(is_set_off || input.last.is_adjacent)) {
            if (!is_set_off && input.line(1).shape == Shape::blank) return false;
            if (!starts_grid(input, input.solid(1))) return false;
            input.set_size(line.labels, true);
        }
        if (!is_set_off)
            input.warn(input.start, Reason::unclear_form, "this is read as a grid's labels");
        return true;
    }

    void accept(const BoardRecord& record) {
        input.start = record.line;
        const int rows = std::visit([](const auto& b) -> int { return b.size(); }, record.board);
        const int most = input.options.max_size;
        input.fail_if(rows > most, input.start, "the board has more than {} rows, the limit", most);
        if (const int size = input.size.value_or(rows); size != rows) {
            input.fail_if(input.size_is_named, input.start, "the board has two sizes, {} and {}",
                          size, rows);
            // A number alone that is no serial number must count the boards below.
            if (size != input.boards && size != input.boards + 1)
                promise_ = {input.size_line, input.boards + size};
        }
        const BoardForm wanted = input.options.form.value_or(record.form);
        if (record.form != wanted && (wanted != BoardForm::json || open_.empty())) {
            const std::string form(to_string(record.form));
            input.fail(input.start, "the form here is " + form + ", not the one named",
                       Reason::unclear_form);
        }
        ++input.boards;
        talk_ = 0;
        input.size.reset();
        input.last = {record.form, rows, input.last.serial, true};
    }

    /// `n = 8` with nothing after it is an empty board.
    Found read_end() {
        has_ended_ = true;
        input.fail_if(promise_.first > 0 && promise_.second != input.boards, promise_.first,
                      "this number is neither the size of the board below, nor how many there are");
        const int size = input.size.value_or(0);
        const bool is_named = input.size && input.size_is_named;
        if (is_named && input.size_line > input.talk_line) {
            input.require_board_size(input.size_line, size);
            return {{Board(size), input.size_line, input.options.form.value_or(BoardForm::csplib)}};
        }
        if (input.boards > 0 && (!is_named || size == input.last.size || size < 4)) return {};
        input.fail_if(input.size && !is_named, input.size_line,
                      "{0} alone is not a board; write 'n = {0}' for an empty one", size);
        if (input.talk_line == 0)
            input.fail(1, "the input is empty; give a board, such as '1 3 0 2'");
        input.start = input.talk_line;
        input.fail(input.talk_line, quote(input.talk_text) + " is not a board, and none follows");
    }

    std::vector<Group> open_;   ///< The line and the brackets that are being read.
    std::vector<Rows> beside_;  ///< The grids of the last lines, still unread.
    std::size_t talk_ = 0;      ///< Lines since the last board.
    std::pair<std::uint64_t, std::int64_t> promise_;  ///< A line, and the total that it leads to.
    bool has_ended_ = false;
};

BoardReader::BoardReader(std::istream& input, const ReadOptions& options) {
    require_base(options.base);
    ReadOptions spelled = options;
    for (std::string* mark : {&spelled.queen_mark, &spelled.block_mark}) {
        spell_in_ascii(*mark);
        std::string_view rest = *mark;
        if (rest.empty()) continue;
        const bool is_sign = take_glyph(rest) > ' ' && !has_any(*mark, "([{)]}:=,;|<>\"'23456789");
        if (is_sign && rest.empty() && spelled.queen_mark != spelled.block_mark) continue;
        const char* mend = " cannot be a mark; give each piece one letter or sign of its own";
        throw Error(ErrorCode::bad_input, quote(*mark) + mend, Reason::unclear_marks);
    }
    if (input.fail()) throw Error(ErrorCode::bad_input, "cannot read " + quote(options.name));
    state_ = std::make_unique<State>(input, spelled);
}

BoardReader::~BoardReader() = default;

std::optional<BoardRecord> BoardReader::next() { return state_->next(); }

std::uint64_t BoardReader::line() const noexcept { return state_->input.start; }

Board read_board(std::istream& input, const ReadOptions& options) {
    ReadOptions limited = options;
    limited.max_size = std::min(options.max_size, Board::max_size);
    BoardReader reader(input, limited);
    BoardRecord first = *reader.next();
    const bool has_second = reader.next().has_value();
    reader.state_->input.fail_if(has_second, reader.line(), "a second board starts here; give one");
    if (auto* board = std::get_if<Board>(&first.board)) return std::move(*board);
    return Board::from_columns(std::get<Columns>(first.board));
}

Board parse_board(std::string_view text, const ReadOptions& options) {
    std::istringstream input{std::string(text)};
    return read_board(input, options);
}

}  // namespace nqueens
