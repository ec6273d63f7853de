// Finds where each board starts, past titles and comments, and hands it to its form's reader.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <sstream>
#include <utility>

#include "notation/forms.hpp"
#include "notation/lists.hpp"
#include "notation/recognise.hpp"
#include "nqueens/basics.hpp"

namespace nqueens {

using namespace notation;

void notation::require_board_size(const Text& text, std::size_t size,
                                  std::optional<std::uint64_t> line) {
    if (size <= Board::max_size) return;
    text.fail_at(
        line.value_or(text.line_number()),
        fmt::format("the board has more than {} rows or columns, which is this form's limit",
                    Board::max_size));
}

class BoardReader::State {
  public:
    State(std::istream& input, const ReadOptions& options)
        : text(*input.rdbuf(), options.name), rules{options.base, max_columns_size} {}

    std::optional<BoardRecord> next() {
        std::optional<BoardRecord> record;
        while (!record && (lists_.is_inside() || text.peek() != Text::end)) {
            record = lists_.is_inside() ? lists_.next() : read_line();
        }
        if (!record) record = read_end();
        if (!record) return std::nullopt;

        const int size = std::visit([](const auto& b) -> int { return b.size(); }, record->board);
        if (above_.size && *above_.size != size) {
            text.fail_at(record->line, fmt::format("the board has two sizes: {} here, and {} on "
                                                   "line {}",
                                                   size, *above_.size, above_.size_line));
        }
        any_board_ = true;
        after_columns_ = std::holds_alternative<Columns>(record->board);
        last_grid_size_ = after_columns_ ? 0 : size;
        title_allowed_ = above_.titles > 0;
        above_ = {};
        return record;
    }

    Text text;
    ColumnRules rules;

  private:
    // Text that goes on for longer than this is not the heading of a board.
    static constexpr int max_titles = 10;

    /// What has been read since the last board.
    struct Heading {
        int titles = 0;
        std::string first_title;
        std::uint64_t title_line = 0;
        std::optional<int> size;
        bool size_is_named = false;
        std::uint64_t size_line = 0;
        GridHeading grid;
    };

    std::optional<BoardRecord> read_line() {
        // Files joined by cat keep their byte-order marks.
        constexpr std::string_view byte_order_mark = "\ufeff";
        if (text.line().starts_with(byte_order_mark)) text.skip(byte_order_mark.size());

        Form form = recognise(text.line());
        if (form == Form::named_board) {
            text.skip(name_length(text.line()));
            form = recognise(text.line());
            if (form == Form::column_labels) form = Form::columns;
        }
        if (form == Form::lists) return lists_.next();
        const std::uint64_t line = text.line_number();
        std::optional<AnyBoard> board = read_form(form);
        if (!board) return std::nullopt;
        return BoardRecord{std::move(*board), line};
    }

    std::optional<AnyBoard> read_form(Form form) {
        switch (form) {
            case Form::columns: return read_columns(text, rules);
            case Form::algebraic: return read_algebraic(text, above_.size);
            case Form::fen: return read_fen(text);
            case Form::parameters: return read_parameters(text, above_.size);
            case Form::facts: return read_facts(text, above_.size);
            case Form::column_labels: return read_labels();
            case Form::grid:
                if (goes_on_with_columns()) return read_columns(text, rules);
                return read_grid(text, above_.grid, rules);
            case Form::size: note_size(); break;
            case Form::title: note_title(); break;
            case Form::void_row:
            case Form::blank:
                title_allowed_ = true;
                after_columns_ = false;
                break;
            case Form::comment: break;
            default: text.fail(quote(text.line()) + " is not a board");
        }
        const int void_rows = std::min(above_.grid.void_rows + 1, Board::max_size);
        above_.grid.void_rows = form == Form::void_row ? void_rows : 0;
        text.skip_line();
        return std::nullopt;
    }

    /// In a run of lists of columns, `0 0 1 1` is one more. With a single 1 it may start a matrix.
    bool goes_on_with_columns() {
        const std::string_view line = without_comment(text.line());
        return after_columns_ && std::ranges::count(line, '1') != 1 &&
               std::ranges::count_if(line, is_digit) > 1 &&
               std::ranges::all_of(line, [](char c) { return is_digit(c) || is_separator(c); });
    }

    /// `0 1 2 3` labels the columns of a grid below it, and is otherwise a board.
    std::optional<AnyBoard> read_labels() {
        const std::string labels(without_comment(text.line()));
        const std::uint64_t line = text.line_number();
        const int count = column_labels(labels);
        const bool are_letters = std::ranges::any_of(labels, is_letter);
        if (above_.grid.column_labels > 0) text.fail("the columns are labelled twice");
        text.skip_line();
        // An empty line may part labels from their grid, above or below, if they look the part.
        const bool is_set_apart = are_letters || (!is_digit(labels.front()) &&
                                                  labels.find_first_of("[(") == std::string::npos);
        while (is_set_apart && text.peek() != Text::end && recognise(text.line()) == Form::blank) {
            text.skip_line();
        }
        if (recognise(text.line()) == Form::grid && !goes_on_with_columns()) {
            above_.grid.column_labels = count;
            return std::nullopt;
        }
        if (is_set_apart && count == std::exchange(last_grid_size_, 0)) return std::nullopt;
        if (are_letters) text.fail_at(line, "these column labels have no grid below them");
        Columns columns(count);
        std::iota(columns.begin(), columns.end(), 0);
        return columns;
    }

    void note_size() {
        above_.size_is_named = is_letter(trimmed(text.line()).front());
        while (!is_digit(text.peek())) text.advance();
        const int size = text.take_number();
        if (above_.size && *above_.size != size) {
            text.fail(fmt::format("the board has two sizes, {} and {}", *above_.size, size));
        }
        above_.size = size;
        above_.size_line = text.line_number();
    }

    void note_title() {
        if (above_.titles++ == 0) {
            above_.first_title = quote(trimmed(text.line()));
            above_.title_line = text.line_number();
        }
        // Amid untitled boards, words are more likely a board gone wrong.
        if (!title_allowed_ || above_.titles > max_titles) refuse_title();
        after_columns_ = false;
    }

    [[noreturn]] void refuse_title() const {
        text.fail_at(above_.title_line,
                     above_.first_title + " is not a board; if it is a comment, start it with #");
    }

    std::optional<BoardRecord> read_end() const {
        if (above_.titles > 0 && (!above_.size || above_.title_line > above_.size_line)) {
            refuse_title();
        }
        if (above_.size && above_.size_is_named) {
            require_board_size(text, *above_.size, above_.size_line);
            return BoardRecord{Board(*above_.size), above_.size_line};
        }
        if (above_.size) {
            text.fail_at(above_.size_line,
                         fmt::format("{} alone is not a board; put spaces between columns, or "
                                     "write 'n = {}' for an empty board",
                                     *above_.size, *above_.size));
        }
        if (above_.grid.column_labels > 0) text.fail("the column labels have no grid below them");
        if (!any_board_) text.fail_at(1, "the input is empty; give a board, such as '1 3 0 2'");
        return std::nullopt;
    }

    ListReader lists_{text, rules};
    Heading above_;
    int last_grid_size_ = 0;
    bool any_board_ = false;
    bool after_columns_ = false;
    bool title_allowed_ = true;
};

BoardReader::BoardReader(std::istream& input, const ReadOptions& options) {
    require_base(options.base);
    if (input.fail()) throw Error(ErrorCode::bad_input, "cannot read " + quote(options.name));
    state_ = std::make_unique<State>(input, options);
}

BoardReader::~BoardReader() = default;

std::optional<BoardRecord> BoardReader::next() { return state_->next(); }

std::uint64_t BoardReader::line() const noexcept { return state_->text.line_number(); }

Board read_board(std::istream& input, const ReadOptions& options) {
    BoardReader reader(input, options);
    reader.state_->rules.max_size = Board::max_size;
    BoardRecord first = *reader.next();
    if (const std::optional<BoardRecord> second = reader.next()) {
        reader.state_->text.fail_at(second->line, "a second board starts here; give only one");
    }
    if (const Columns* columns = std::get_if<Columns>(&first.board)) {
        return Board::from_columns(*columns);
    }
    return std::get<Board>(std::move(first.board));
}

Board parse_board(std::string_view text, const ReadOptions& options) {
    std::istringstream input{std::string(text)};
    return read_board(input, options);
}

}  // namespace nqueens
