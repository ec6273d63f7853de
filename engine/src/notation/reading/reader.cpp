// Each line of the input is a size, the start of a board in some form, talk, or a fault. This file
// tells which, and holds each board to what stood around it. docs/boards.md has the rules.

#include <sstream>

#include "notation/reading/forms.hpp"

namespace nqueens {

using namespace reading;

class BoardReader::State {
  public:
    State(std::istream& source, ReadOptions options) : in(*source.rdbuf(), std::move(options)) {}

    std::optional<BoardRecord> next() try {
        for (bool has_line = false; (has_line = in.load()) || in.size;) {
            in.start = in.number;
            if (std::optional<Found> found = has_line ? read_line() : read_size_alone())
                return accept(std::move(*found));
        }
        if (!std::exchange(in.has_ended, true)) finish();
        return {};
    } catch (const Error&) {
        start_afresh();
        throw;
    }

    Input in;

  private:
    std::optional<Found> read_line() {
        if (in.is_mid_list) return read_list(in);
        const std::string_view text = in.rest;
        const bool is_short = !in.is_long;
        if (is_short && has_only(text, " ")) return in.is_finished = true, std::nullopt;
        const bool is_bare_list = has_only(text, "0123456789 ,") && !only_token(text);
        if (starts_json(text) || (is_bare_list && !starts_grid(in)))
            return read_list(begin_board());
        if (const auto size = named_size(text); size && is_short) return take_size(*size, true);
        if (const auto form = starts_statements(text)) return read_statements(begin_board(), *form);
        if (is_short && starts_fen(text, false)) return read_fen(begin_board());
        if (!starts_grid(in)) return read_after_label(text);
        std::optional<Found> grid = read_grid(in);
        if (grid) begin_board();
        return grid;
    }

    std::optional<Found> read_after_label(std::string_view text) {
        const std::string_view label = label_of(text), body = text.substr(label.size());
        const Token first = first_token(past(body, " \t\"'|"));
        const bool is_only = !in.is_long && only_token(body);
        const bool ends_in_word = !label.empty() && is_letter(label.back());
        const bool are_digits = in.wants(BoardForm::digits) && !ends_in_word;
        if (is_only && first.kind == Kind::number && in.size != 1 && !are_digits)
            return label.empty() ? take_size(first.value, false) : take_talk();
        // Words before one square are talk, unless a size has begun a board.
        const bool is_due = label.empty() || (is_only && (in.size || are_digits));
        if (!is_due && fault_of_talk(text).empty()) return take_talk();
        if (!is_label(in, label, first)) return take_talk();
        if (!in.is_long && starts_fen(body, true)) return read_fen(begin_board(label));
        const bool is_entry = first.kind == Kind::number || first.kind == Kind::square;
        return is_entry || first.is(is_opener) ? read_list(begin_board(label)) : take_talk();
    }

    std::optional<Found> take_talk() {
        require_talk(in);
        if (++before_.talk > most_talk) in.give_up("10,000 lines hold no board, the limit");
        in.pass_over(in.rest);
        in.is_finished = true;
        promises_.add_talk(in, name_of(in.rest));
        if (in.size && before_.heading.size() < 200) before_.heading += promises_.title;
        return {};
    }

    Input& begin_board(std::string_view label = {}) {
        if (!label.empty()) before_.label = name_of(label);
        if (!in.size) before_.has_title = !promises_.title.empty();
        promises_.add_board(in, before_.label);
        before_.talk += label.empty() ? 0 : 1;
        if (!in.size) in.size = named_size(label.substr(0, label.size() - 1));
        in.rest.remove_prefix(label.size());
        return in;
    }

    std::optional<Found> take_size(int size, bool is_named) {
        if (in.size) return read_size_alone();
        begin_board().limit_rows(is_named ? size : 0, max_columns_size);
        in.size = size;
        in.is_finished = true;
        before_.size_line = in.number;
        before_.is_size_named = is_named;
        return {};
    }

    /// With no board below, `n = 8` is an empty one, and a 0 or 1 that is all of the text a column.
    Found read_size_alone() {
        const int size = *std::exchange(in.size, {});
        in.start = before_.size_line;
        // Talk below a size is the title of the next, if this one had a title too.
        in.require(before_.heading.empty() || (before_.has_title && in.load()), unclear_text,
                   "talk follows this size, but no board");
        before_.heading.clear();
        if (!before_.is_size_named && (size > 1 || in.load())) refuse_number(size);
        if (!before_.is_size_named) return {Columns{0}};
        in.require(size <= Board::max_size, "the board has more than 1000 rows, the limit");
        return {Board(size), in.options.form.value_or(BoardForm::csplib)};
    }

    [[noreturn]] void refuse_number(int number) {
        in.start = before_.size_line;
        in.fail("a number alone must be the size of a board below, or be 'n = 8'",
                number > 99 ? unclear_form : unclear_text);
    }

    BoardRecord accept(Found found) {
        const int size = std::visit([](auto& board) -> int { return board.size(); }, found.board);
        const int most = in.options.max_size, told = in.size.value_or(size);
        in.require(size <= most, "the board has more than {} rows, the limit", most);
        if (told != size && !before_.is_size_named && before_.size_line > 0) refuse_number(told);
        in.require(told == size, "the board has two sizes, {} and {}", told, size);
        in.require(!in.options.form || in.wants(found.form), unclear_form,
                   "the form here is {}, not the one named", to_string(found.form));
        const bool is_sized = in.size || found.form == BoardForm::json;
        const bool may_be_cut = (in.is_unended || in.line.ends_with(',')) &&
                                in.start == in.number && in.line.find(']') == npos;
        in.require(is_sized || !may_be_cut || size >= last_size_,
                   "this line may be cut: it has no proper end, and a smaller board");
        const bool is_first =
            !has_answered_ && (found.form != BoardForm::columns || before_.talk == 0);
        const bool is_tiny = size == 1 || (size == 2 && !before_.label.empty());
        in.require(!is_tiny || is_sized || before_.is_size_named || is_first, unclear_text,
                   "so small a board needs 'n = {}' above it", size);
        BoardRecord record{std::move(found.board), in.start, found.form, std::move(found.id)};
        if (record.form == BoardForm::csplib && in.size) record.line = before_.size_line;
        require_meant(record, found.is_matrix);
        last_size_ = size;
        start_afresh();
        return record;
    }

    /// Numbers and squares mean queens, row first, only if the words around them allow it.
    void require_meant(const BoardRecord& record, bool is_matrix) {
        const bool is_pairs = record.form == BoardForm::pairs;
        if (in.is_answer() && !is_pairs) return;
        static const std::regex column_first(R"(^((?!row|y ).)*\b(col\w*|x) .*\b(rows?|y) )"),
            blocks(R"(\b(block|hole|forbid|wall|obstacle|exclu))"),
            known("((#|q|queens?|given|at|on|row|col|column|board|puzzle|solution|answer) )*");
        const bool may_be_blocks = is_pairs || is_matrix || record.form == BoardForm::algebraic;
        const std::string near = before_.heading + (may_be_blocks ? before_.label : "");
        const std::string all = name_of(in.passed) + before_.label;
        in.require(!is_pairs || !regex_search(all, column_first), "the heading is column first");
        if (in.is_answer()) return;
        in.require(regex_match(near, known) && !(may_be_blocks && regex_search(all, blocks)),
                   unclear_text, "the words {} may not mean queens; give blocks in a grid or JSON",
                   quote(near.empty() ? all : near));
        const bool is_bare = (is_pairs || is_matrix || record.form == BoardForm::columns) &&
                             !in.options.form && (near + before_.label).find("queen") == npos;
        in.require(
            in.options.purpose != Purpose::puzzle || !is_bare || !record.to_board().has_conflict(),
            unclear_form, "as {}, these queens attack each other; is that meant?",
            to_string(record.form));
        const bool is_partial = may_be_blocks && !is_matrix && record.board.index() == 0;
        if (is_partial && !in.is_mid_list && in.load() && count_numbers(in.rest) > 1)
            in.fail_here("a puzzle's squares go on one line, or a pair a line", unclear_text);
    }

    void finish() {
        in.start = std::max<std::uint64_t>(in.number, 1);
        in.require(has_answered_, "the input has no board; give one, such as '1 3 0 2'");
        const std::string title = promises_.title.substr(0, promises_.title.size() - 1);
        promises_.add_talk(in, "");
        const auto made = promises_.made.lower_bound(title);
        const auto signs = std::ranges::count_if(in.line, std::not_fn(is_padding));
        const bool is_a_start =
            (!title.empty() && made != promises_.made.end() && made->starts_with(title)) ||
            (signs > 0 && signs < last_size_ && has_only(in.line, "-+_*#%$=: \t,;|"));
        in.require(!in.is_unended || !is_a_start, "the input may be cut: a board may start here");
    }

    void start_afresh() {
        in.size.reset();
        before_ = {};
        in.passed.clear();
        has_answered_ = true;
    }

    /// What has stood before the board that is to come.
    struct Before {
        std::string heading, label;  ///< Names: of the talk below its size, and on its line.
        std::size_t talk = 0;        ///< How many lines and labels.
        std::uint64_t size_line = 0;
        bool is_size_named = false, has_title = false;
    } before_;
    Promises promises_;
    int last_size_ = 0;
    bool has_answered_ = false;  ///< With a board or an error.
};

BoardReader::BoardReader(std::istream& in, const ReadOptions& options) {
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
    if (in.fail()) refuse("cannot read {}", quote(options.name));
    state_ = std::make_unique<State>(in, std::move(own));
}

BoardReader::~BoardReader() = default;

std::optional<BoardRecord> BoardReader::next() { return state_->next(); }

std::uint64_t BoardReader::line() const noexcept { return state_->in.start; }

Board read_board(std::istream& in, const ReadOptions& options) {
    ReadOptions limited = options;
    limited.max_size = std::min(options.max_size, Board::max_size);
    BoardReader reader(in, limited);
    const BoardRecord first = reader.next().value();
    if (!reader.next()) return first.to_board();
    refuse("{}:{}: a second board starts here; give one", printable(options.name), reader.line());
}

Board parse_board(std::string_view text, const ReadOptions& options) {
    std::istringstream in{std::string(text)};
    return read_board(in, options);
}

}  // namespace nqueens
