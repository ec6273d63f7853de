// Each line of the input is a size, the start of a board in some form, talk, or a fault. This file
// tells which, and holds each board to what stood around it. docs/boards.md has the rules.

#include <sstream>

#include "notation/reading/forms.hpp"

namespace nqueens {

using namespace reading;

class BoardReader::State {
  public:
    State(std::istream& source, ReadOptions options) : input(*source.rdbuf(), std::move(options)) {}

    std::optional<BoardRecord> next() try {
        for (bool has_line = false; (has_line = input.load()) || input.size;) {
            input.start = input.number;
            if (std::optional<Found> found = has_line ? read_line() : read_size_alone())
                return accept(std::move(*found));
        }
        if (!std::exchange(input.has_ended, true)) finish();
        return {};
    } catch (const Error&) {
        start_afresh();
        throw;
    }

    Input input;

  private:
    std::optional<Found> read_line() {
        if (input.is_mid_list) return read_list(input);
        const std::string_view text = input.rest;
        const bool is_short = !input.is_long;
        input.is_finished = is_short && has_only(text, " ");
        if (input.is_finished) return {};
        if (const auto size = named_size(text); size && is_short) return take_size(*size, true);
        if (const auto form = starts_statements(text)) return read_statements(begin_board(), *form);
        if (is_short && starts_fen(text, false)) return read_fen(begin_board());
        if (starts_grid(input)) {
            std::optional<Found> grid = read_grid(input);
            if (grid) begin_board();
            return grid;
        }
        const std::string_view label = label_of(text), body = text.substr(label.size());
        const Token first = first_token(past(body, " \t\"'|"));
        const bool is_only = is_short && only_token(body);
        const bool ends_in_word = !label.empty() && is_letter(label.back());
        const bool are_digits = input.wants(BoardForm::digits) && !ends_in_word;
        if (is_only && first.kind == Kind::number && input.size != 1 && !are_digits)
            return label.empty() ? take_size(first.value, false) : take_talk();
        // Words before one square are talk, unless a size has begun a board.
        const bool is_due = label.empty() || (is_only && (input.size || are_digits));
        if (!is_due && fault_of_talk(text).empty()) return take_talk();
        // A number in a label may belong to the numbers after it, unless a sign parts them.
        const bool is_open =
            (ends_in_word && first.kind == Kind::number) || input.wants(BoardForm::numbered);
        if (!fault_of_talk(label, true).empty() || (is_open && count_numbers(label) > 0))
            return take_talk();
        if (is_short && starts_fen(body, true)) return read_fen(begin_board(label));
        const bool is_list =
            first.kind == Kind::number || first.kind == Kind::square || first.is(is_opener);
        return is_list ? read_list(begin_board(label)) : take_talk();
    }

    std::optional<Found> take_talk() {
        require_talk(input);
        if (++before_.talk > most_talk) input.give_up("10,000 lines hold no board, the limit");
        input.pass_over(input.rest);
        input.is_finished = true;
        promises_.add_talk(input, name_of(input.rest));
        if (input.size && before_.heading.size() < 200) before_.heading += promises_.title;
        return {};
    }

    Input& begin_board(std::string_view label = {}) {
        before_.label = name_of(label);
        if (!input.size) before_.title = promises_.title;
        promises_.add_board(input, before_.label);
        before_.talk += label.empty() ? 0 : 1;
        input.rest.remove_prefix(label.size());
        return input;
    }

    std::optional<Found> take_size(int size, bool is_named) {
        if (input.size) return read_size_alone();
        begin_board().limit_rows(is_named ? size : 0, max_columns_size);
        input.size = size;
        input.is_finished = true;
        before_.size_line = input.number;
        before_.is_size_named = is_named;
        return {};
    }

    /// With no board below, `n = 8` is an empty one, and a 0 or 1 that is all of the text a column.
    Found read_size_alone() {
        const int size = *std::exchange(input.size, {});
        input.start = before_.size_line;
        before_.heading.clear();
        if (!before_.is_size_named && (size > 1 || input.load())) refuse_number(size);
        if (!before_.is_size_named) return {Columns{0}};
        input.require(size <= Board::max_size, "the board has more than 1000 rows, the limit");
        return {Board(size), input.options.form.value_or(BoardForm::csplib)};
    }

    [[noreturn]] void refuse_number(int number) {
        input.start = before_.size_line;
        input.fail(
            "a number alone must be the size of a board below; an empty board is like 'n = 8'",
            number > 99 ? unclear_form : unclear_text);
    }

    BoardRecord accept(Found found) {
        const int size = std::visit([](auto& board) -> int { return board.size(); }, found.board);
        const int most = input.options.max_size, told = input.size.value_or(size);
        input.require(size <= most, "the board has more than {} rows, the limit", most);
        if (told != size && !before_.is_size_named) refuse_number(told);
        input.require(told == size, "the board has two sizes, {} and {}", told, size);
        input.require(!input.options.form || input.wants(found.form), unclear_form,
                      "the form here is {}, not the one named", to_string(found.form));
        const bool is_sized = input.size || found.form == BoardForm::json;
        const bool may_be_cut =
            input.is_unended && input.start == input.number && !input.line.ends_with(']');
        input.require(is_sized || !may_be_cut || size >= last_size_,
                      "the input may be cut: its last line has no end, and a smaller board");
        const bool is_first =
            !has_answered_ && (found.form != BoardForm::columns || before_.talk == 0);
        input.require(is_sized || before_.is_size_named || size != 1 || is_first, unclear_text,
                      "a board of one square needs 'n = 1' above it");
        BoardRecord record{std::move(found.board), input.start, found.form, std::move(found.id)};
        if (record.form == BoardForm::csplib && input.size) record.line = before_.size_line;
        require_meant(record, found.is_matrix);
        last_size_ = size;
        start_afresh();
        return record;
    }

    /// Numbers and squares mean queens, row first, only if the words around them allow it.
    void require_meant(const BoardRecord& record, bool is_matrix) {
        const bool is_pairs = record.form == BoardForm::pairs;
        if (input.is_answer() && (!is_pairs || before_.talk == 0)) return;
        static const std::regex column_first(R"(^((?!row|y ).)*\b(col\w*|x) .*\b(rows?|y) )"),
            blocks(R"(\b(block|hole|forbid|wall|obstacle|not? ))"),
            known("((#|q|queens?|given|at|on|row|col|column|board|puzzle|solution|answer) )*");
        const bool may_be_blocks = is_pairs || is_matrix || record.form == BoardForm::algebraic;
        const std::string near = before_.heading + (may_be_blocks ? before_.label : "");
        const std::string all = before_.title + near;
        input.require(!is_pairs || !regex_search(all, column_first),
                      "the heading puts columns first");
        if (input.is_answer()) return;
        input.require(regex_match(near, known) && !(may_be_blocks && regex_search(all, blocks)),
                      unclear_text,
                      "the words {} may not mean queens; give blocks in a grid or JSON",
                      quote(all.substr(0, all.size() - 1)));
        const bool is_bare = (is_pairs || is_matrix || record.form == BoardForm::columns) &&
                             !input.options.form && (near + before_.label).find("queen") == npos;
        input.require(input.options.purpose != Purpose::puzzle || !is_bare ||
                          !record.to_board().has_conflict(),
                      unclear_form, "as {}, these queens attack each other; is that meant?",
                      to_string(record.form));
        // A further line of squares would be taken for another board.
        if (!may_be_blocks || is_matrix || record.board.index() != 0 || input.is_mid_list) return;
        if (input.load() && !starts_grid(input) && !named_size(input.rest) &&
            only_token(input.rest).kind != Kind::number)
            require_talk(input);
    }

    void finish() {
        input.start = std::max<std::uint64_t>(input.number, 1);
        input.require(has_answered_, "the input has no board; give one, such as '1 3 0 2'");
        const std::string title = promises_.title.substr(0, promises_.title.size() - 1);
        promises_.add_talk(input, "");
        const auto made = promises_.made.lower_bound(title);
        const auto signs = std::ranges::count_if(input.line, std::not_fn(is_padding));
        const bool is_a_start =
            (!title.empty() && made != promises_.made.end() && made->starts_with(title)) ||
            (signs > 0 && signs < last_size_ && has_only(input.line, "-+_*#%$=: \t,;|"));
        input.require(!input.is_unended || !is_a_start,
                      "the input may be cut: a board may start here");
    }

    void start_afresh() {
        input.size.reset();
        before_ = {};
        has_answered_ = true;
    }

    /// What has stood before the board that is to come.
    struct Before {
        std::string title, heading, label;  ///< Names: above the size, below it, and on its line.
        std::size_t talk = 0;               ///< How many lines and labels.
        std::uint64_t size_line = 0;
        bool is_size_named = false;
    } before_;
    Promises promises_;
    int last_size_ = 0;
    bool has_answered_ = false;  ///< With a board or an error.
};

BoardReader::BoardReader(std::istream& input, const ReadOptions& options) {
    notation::require_base(options.base.value_or(0));
    ReadOptions own = options;
    if (own.purpose == Purpose::puzzle) own.max_size = std::min(own.max_size, Board::max_size);
    for (std::string* mark : {&own.queen_mark, &own.block_mark}) {
        spell_in_ascii(*mark);
        std::string_view rest = *mark;
        if (rest.empty()) continue;
        const bool is_sign = take_glyph(rest) > ' ' && !has_only(*mark, "([{)]},;|\"'23456789");
        if (!is_sign || !rest.empty() || own.queen_mark == own.block_mark)
            refuse(unclear_marks, "{} cannot be a mark; give each one sign", quote(*mark));
    }
    if (input.fail()) refuse("cannot read {}", quote(options.name));
    state_ = std::make_unique<State>(input, std::move(own));
}

BoardReader::~BoardReader() = default;

std::optional<BoardRecord> BoardReader::next() { return state_->next(); }

std::uint64_t BoardReader::line() const noexcept { return state_->input.start; }

Board read_board(std::istream& input, const ReadOptions& options) {
    ReadOptions limited = options;
    limited.max_size = std::min(options.max_size, Board::max_size);
    BoardReader reader(input, limited);
    const BoardRecord first = reader.next().value();
    if (!reader.next()) return first.to_board();
    refuse("{}:{}: a second board starts here; give one", printable(options.name), reader.line());
}

Board parse_board(std::string_view text, const ReadOptions& options) {
    std::istringstream input{std::string(text)};
    return read_board(input, options);
}

}  // namespace nqueens
