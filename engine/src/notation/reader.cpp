// Reading takes five steps. Bytes become lines (text), and lines tokens (tokens, fields). Tokens
// are cut into rows, each with a shape (cutter, shapes). Rows that belong together are gathered,
// and read in the one way that fits (readings.hpp). This file sends each row on by its shape, and
// holds each board to what stood above it.

#include <sstream>

#include "notation/forms.hpp"
#include "notation/repeats.hpp"

namespace nqueens {

using namespace notation;

class BoardReader::State {
  public:
    State(std::istream& source, const ReadOptions& options) : input(*source.rdbuf(), options) {}

    Found next() try {
        Found found;
        while (!found && !input.has_ended) {
            if (grids_.empty()) input.forget();
            found = grids_.empty() ? repeats_.take(input) : std::nullopt;
            if (found) break;
            found = grids_.empty() ? read_row(input.row()) : read_grid();
            if (found) repeats_.learn(input, *found);
        }
        if (found) accept(*found);
        return found;
    } catch (const Error&) {
        ++input.boards;
        input.size.reset();
        throw;
    }

    Input input;

  private:
    Found read_grid() {
        const Strips rows = std::move(grids_.front());
        grids_.erase(grids_.begin());
        // One row is a whole board on a line, or two columns in a spreadsheet.
        const bool is_one_row = rows.size() == 1 && first_->line == rows[0].line;
        if (is_one_row && std::min(rows[0].cells.size(), first_->cells.size()) > 1)
            return read_list(input, *first_);
        return {{board_of_rows(input, rows), rows[0].line, BoardForm::grid}};
    }

    Found read_row(Row& row) {
        input.start = row.line;
        input.last.is_adjacent &= row.shape > Shape::talk || row.labels > 0;
        if (row.shape == Shape::end) return read_end();
        if (row.shape <= Shape::blank) return input.pass_over();
        if (row.is_comment && row.shape == Shape::rule && row.cells.empty()) {
            input.comment_line = row.line;
            return input.pass_over();
        }
        input.has_ended = !row.is_comment && ++talk_ > Input::max_talk;
        input.fail_if(input.has_ended, row.line,
                      "10,000 lines hold no board, which is the limit; start comments with #");
        if (is_heading(input, row)) return input.pass_over();
        if (row.shape > Shape::pair && !row.form && names_blocks(row.name)) refuse_blocks(input, 1);
        if (row.shape > Shape::pair && row.shape < Shape::value) input.start_board(row);
        is_listed_ = row.bracket == '[';
        if (row.shape == Shape::rule || starts_grid(input, 0)) {
            first_ = &input.row(input.solid(0));
            grids_ = gather_grids(input);
            return {};
        }
        switch (row.shape) {
            case Shape::list: return read_list(input, input.take());
            case Shape::number:
                return row.lead == 'v' ? input.refuse(input.take()) : read_number(input);
            case Shape::pair: return read_pairs(input);
            case Shape::squares: return read_algebraic(input);
            case Shape::fen: return read_fen(input, row.item);
            case Shape::value:
                return row.is({"n"}) && row.form == BoardForm::csplib ? read_size(input)
                                                                      : read_statements(input);
            case Shape::talk: return read_talk(input);
            default: return input.refuse(input.take());
        }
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
        if (record.form != wanted && (wanted != BoardForm::json || !is_listed_)) {
            const std::string form(to_string(record.form));
            input.fail(input.start, "the form here is " + form + ", not the one named",
                       Reason::unclear_form);
        }
        ++input.boards;
        talk_ = 0;
        input.size.reset();
        input.last = {record.form, rows, input.last.serial, record.line, true};
    }

    /// `n = 8` with nothing after it is an empty board.
    Found read_end() {
        input.has_ended = true;
        input.fail_if(promise_.first > 0 && promise_.second != input.boards, promise_.first,
                      "this number is neither the size of the board below, nor how many there are");
        const auto [size, line] = std::pair(input.size.value_or(0), input.size_line);
        const bool is_named = input.size && input.size_is_named;
        if (is_named && line > input.talk_line) {
            input.require_board_size(line, size);
            input.start_board({}, true);
            return {{Board(size), line, input.options.form.value_or(BoardForm::csplib)}};
        }
        if (input.boards > 0 && (!is_named || size == input.last.size || size < 4)) return {};
        input.fail_if(input.size && !is_named, line,
                      "{0} alone is not a board; write 'n = {0}' for an empty one", size);
        input.fail_if(input.talk_line == 0, 1,
                      "the input is empty, or all comment; give a board, such as '1 3 0 2'");
        input.start = input.talk_line;
        input.fail(input.talk_line, quote(input.talk_text) + " is not a board, and none follows");
    }

    Repeats repeats_;
    std::vector<Strips> grids_;  ///< Those of the last rows, still unread.
    Row* first_ = nullptr;       ///< Of those rows.
    bool is_listed_ = false;     ///< The board is in square brackets, and so may be JSON.
    std::size_t talk_ = 0;       ///< Lines since the last board.
    std::pair<std::uint64_t, std::int64_t> promise_;  ///< A line, and the total that it leads to.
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
