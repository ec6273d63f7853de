// Reading takes five steps. Bytes become lines (text), lines are cut into tokens (tokens), each
// line gets a shape (shape), lines or brackets are gathered into rows (grid, lists, statements),
// and the rows are read in the one way that fits (marks, numbers). This file sends each line on by
// its shape, and settles the lines that mean something only beside their neighbours.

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
            const bool is_in_list = !open_.empty();
            found = is_in_list ? read_list() : input.take_repeat();
            if (!found && !is_in_list) found = read_line(input.line());
        }
        if (found) accept(*found);
        return found;
    } catch (const Error&) {
        ++boards_;
        input.size.reset();
        if (input.is_closed) open_.clear();
        throw;
    }

    Input input;
    std::uint64_t start = 1;

  private:
    using Found = std::optional<BoardRecord>;

    Found read_list() {
        if (open_.empty()) open_.push_back({{{}, start}});
        std::optional<Group> group = next_group(input, open_);
        if (!group) return {};
        start = group->line;
        if (group->bracket == '"') return read_object(input, start);
        return read_group(input, std::move(*group));
    }

    Found read_line(const TextLine& line) {
        start = line.number;
        input.last.is_adjacent &= line.shape > Shape::talk || line.labels > 0;
        if (line.shape == Shape::end) return read_end();
        if (line.shape == Shape::blank) return pass_over();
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
        if (line.labels > 0 && are_labels(line)) return pass_over();
        if (line.shape == Shape::rule || starts_grid(input, 0)) {
            Rows rows = gather_grid(input);
            if (rows.size() < 2) return rows.empty() ? Found() : read_group(input, {rows[0], '['});
            return BoardRecord{board_of_rows(input, rows), rows[0].line, BoardForm::grid};
        }
        switch (line.shape) {
            case Shape::list: return read_list();
            case Shape::size: return read_size(line.tokens[line.at + 2].value, true);
            case Shape::number: return read_number(line.tokens[line.kinds.find_last_of("bnN")]);
            case Shape::pair: return read_pairs();
            case Shape::squares: return read_algebraic(input);
            case Shape::fen: return read_fen(input);
            case Shape::statements: return read_statements(input);
            default: return pass_talk(line.shape == Shape::unclear);
        }
    }

    Found pass_over() {
        input.pass_over();
        return {};
    }

    Found pass_talk(bool is_refused = false, std::size_t lines = 1) {
        talk_line_ = start;
        talk_text_.assign(trimmed(input.line().text).substr(0, 40));
        is_refused ? input.drop(lines) : input.pass_over();
        if (!is_refused) return {};
        input.fail(start, quote(talk_text_) +
                              " may hold a board, in no known form; if not, start it with #");
    }

    /// `0 1 2 3` labels the columns of a grid above or below it, and is otherwise a board.
    bool are_labels(const TextLine& line) {
        if (input.options.form && !input.wants(BoardForm::grid)) return false;
        // Only labels that look the part may have an empty line between them and their grid.
        const bool is_set_off = !is_digit(line.text[0]);
        const bool fits = input.last.form == BoardForm::grid && input.last.size == line.labels;
        if (!fits || !(is_set_off || input.last.is_adjacent)) {
            if (!is_set_off && input.line(1).shape == Shape::blank) return false;
            if (!starts_grid(input, input.solid(1))) return false;
            set_size(line.labels, true);
        }
        if (!is_set_off) input.warn(start, Reason::unclear_form, "this is read as a grid's labels");
        return true;
    }

    void set_size(int size, bool is_named) {
        std::tie(input.size, input.size_is_named, size_line_) = std::tuple(size, is_named, start);
    }

    Found read_size(int size, bool is_named) {
        const int above =
            input.size_is_named && talk_line_ < size_line_ ? input.size.value_or(size) : size;
        is_named ? input.drop() : input.pass_over();
        input.fail_if(above != size, start, "the board has two sizes, {} and {}", above, size);
        set_size(size, is_named);
        return {};
    }

    /// A number alone is columns with no blanks, or a size, a count of boards or a serial number.
    Found read_number(const Token& number) {
        const int length = static_cast<int>(number.text.size());
        const TextLine& next = input.line(input.solid(1));
        const bool is_count =
            number.value == boards_ && input.last.size > 1 && next.shape <= Shape::talk;
        const bool heads_list = next.shape == Shape::list && std::ssize(next.text) > number.value;
        const bool is_size = length > 1 ? heads_list
                                        : next.shape == Shape::row ||
                                              (next.may_be_row && next.shape != Shape::number);
        const bool fits =
            length == 1 || (length > 3 && (boards_ == 0 || length == input.last.size));
        const bool has_columns = fits && ranges::max(number.text) - '0' <= length;
        const bool is_tight =
            !is_count && !is_size && (has_columns || (tight_ == boards_ && length > 2));
        // Three in a row may be a board with a column a line.
        std::size_t lines = 1;
        const bool is_own = is_tight && (length > 1 || next.text == input.line().text);
        const std::size_t most = is_own ? 1 : Input::max_talk;
        while (lines < most && input.line(lines).shape == Shape::number &&
               !starts_grid(input, lines))
            ++lines;
        if (lines > 2 || number.value < 0) return pass_talk(true, lines);
        if (!has_only(number.text, "0123456789")) return pass_talk();
        if (!is_tight) return input.line().has_words ? pass_talk() : read_size(number.value, false);
        Row row{{}, start};
        for (const char digit : number.text) row.cells.push_back(digit - '0');
        input.drop();
        if (length > 1) tight_ = boards_ + 1;
        return BoardRecord{as_columns(input, std::move(row), input.options.base), start};
    }

    /// Lines of two numbers are a board's pairs, unless they are too few.
    Found read_pairs() {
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
            const bool is_count = boards_ > 0 && !input.size && most > std::max(input.last.size, 2);
            if ((has_words || is_count) && pairs.size() == 1) return pass_talk();

            if (!has_words && input.size.value_or(2) == 2) return read_list();
        }
        if (input.wants(BoardForm::columns) && !has_words) return read_list();
        input.drop(pairs.size());
        return read_group(input, {{{}, start}, 0, std::move(pairs)});
    }

    void accept(const BoardRecord& record) {
        start = record.line;
        const int rows = std::visit([](const auto& b) -> int { return b.size(); }, record.board);
        const int most = input.options.max_size;
        input.fail_if(rows > most, start, "the board has more than {} rows, the limit", most);
        if (const int size = input.size.value_or(rows); size != rows) {
            input.fail_if(input.size_is_named, start, "the board has two sizes, {} and {}", size,
                          rows);
            // A number alone that is no serial number must count the boards below.
            if (size != boards_ && size != boards_ + 1) promise_ = {size_line_, boards_ + size};
        }
        const BoardForm wanted = input.options.form.value_or(record.form);
        if (record.form != wanted && (wanted != BoardForm::json || open_.empty())) {
            const std::string form(to_string(record.form));
            input.fail(start, "the form here is " + form + ", not the one named",
                       Reason::unclear_form);
        }
        ++boards_;
        talk_ = 0;
        input.size.reset();
        input.last = {record.form, rows, input.last.serial, true};
    }

    /// `n = 8` with nothing after it is an empty board.
    Found read_end() {
        has_ended_ = true;
        input.fail_if(promise_.first > 0 && promise_.second != boards_, promise_.first,
                      "this number is neither the size of the board below, nor how many there are");
        const int size = input.size.value_or(0);
        const bool is_named = input.size && input.size_is_named;
        if (is_named && size_line_ > talk_line_) {
            input.require_board_size(size_line_, size);
            return {{Board(size), size_line_, input.options.form.value_or(BoardForm::csplib)}};
        }
        if (boards_ > 0 && (!is_named || size == input.last.size || size < 4)) return {};
        input.fail_if(input.size && !is_named, size_line_,
                      "{0} alone is not a board; write 'n = {0}' for an empty one", size);
        if (talk_line_ == 0) input.fail(1, "the input is empty; give a board, such as '1 3 0 2'");
        start = talk_line_;
        input.fail(talk_line_, quote(talk_text_) + " is not a board, and none follows");
    }

    std::vector<Group> open_;      ///< The line and the brackets that are being read.
    std::int64_t boards_ = 0;      ///< With those that were refused.
    std::int64_t tight_ = -1;      ///< How many of them up to the last with no blanks.
    std::size_t talk_ = 0;         ///< Lines since the last board.
    std::uint64_t talk_line_ = 0;  ///< The last of them.
    std::string talk_text_;
    std::pair<std::uint64_t, std::int64_t> promise_;  ///< A line, and the total that it leads to.
    std::uint64_t size_line_ = 0;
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

std::uint64_t BoardReader::line() const noexcept { return state_->start; }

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
