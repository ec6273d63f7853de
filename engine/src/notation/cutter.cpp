// Words, colons, brackets and the ends of lines cut the tokens into runs of cells, so that
// `Solution 1: [1, 3, 0, 2] in 5 ms` has three. A run becomes a row if it could be a board or part
// of one, or stands alone, or is the value of a statement. No JSON library would do: it reads
// neither Python, NumPy nor Prolog, nor one board of a list that is still being written.

#include "notation/row.hpp"

namespace nqueens::notation {
namespace {

/// Whether the word stands where a column should: `1 3 zero 2`, `1,3,0,two`.
bool is_slip(const Row& run, const Token* word) {
    const char parting = word->parting;
    if (run.sure == 0 || (run.sure > 1 && !run.partings.ends_with(parting))) return false;
    const auto goes_on = [&](const Token& next) {
        return next.is_sure() && next.parting == parting;
    };
    if (parting != ' ') return word[1].parting == parting || word[1].kind < Kind::key;
    return goes_on(word[1]) && (run.sure > 1 || (run.lead != 'w' && goes_on(word[2])));
}

/// Whether the colon before the token joins numbers, as in `0: 1` and `1:2 2:4`, and ends no label.
bool is_joined(const Row& run, const Token* token) {
    if (run.sure == 0 || run.squares > 0 || !token->is_sure()) return false;
    if (!token[1].is_cell()) return token[1].parting != ':';
    return (run.cells.size() > 1 && run.partings != "/") || token[1].gap == token->gap ||
           token[2].parting == ':';
}

/// Whether the token draws a whole row, as in `"..Q."` and `"0100"`, but not the label in
/// `"10","0"`.
bool draws_row(const Token* token, const TextLine& line) {
    std::string_view rest = token->text;
    if (take_glyph(rest) == 0 || rest.empty()) return false;
    const bool is_label = token[2].kind == Kind::open && token[3].text.size() == 1;
    const bool are_bits = has_only(token->text, "01-") &&
                          !has_any(std::string_view(line.text).substr(0, 99), "23456789");
    return token->kind == Kind::signs || (are_bits && !is_label);
}

/// How many tokens from here are one cell or none in brackets: `[Q]`, `"3"`, `[ ]`.
int wrapping(const Token* open, const TextLine& line) {
    if (open->kind != Kind::open) return 0;
    if (open[1].kind == Kind::close) return 2;
    return open[1].is_cell() && open[2].kind == Kind::close && !draws_row(open + 1, line) ? 3 : 0;
}

/// Counts the token among those of its kind.
void tally(Row& run, const Token& token, bool is_early) {
    if (run.odd == 0 && (is_early || token.kind < Kind::signs)) run.item = token.text;
    if (run.odd == 0) run.is_fen = token.kind == Kind::fen;
    if (token.is_number()) run.pair = {run.pair[1], token.value};
    run.numbers += int{token.is_number()};
    run.squares += int{token.kind == Kind::square};
    run.signs += int{token.kind == Kind::signs};
    run.odd += int{token.kind < Kind::signs};
    run.sure += int{token.is_sure()};
    run.bits += int{token.kind == Kind::bit};
}

/// How many tokens start a line as its label: `1.`, R's `[1]`, or a SAT solver's `v`.
int label_length(const Token* first) {
    if (first->is('v')) return first[1].is_number() ? 1 : 0;
    if (first->is_number() && first->text.ends_with('.'))
        return first[1].kind >= Kind::large && !first[1].text.ends_with('.') ? 1 : 0;
    const bool is_wrapped =
        first->is({"[", "("}) && first[1].is_number() && first[2].is({"]", ")"});
    return is_wrapped && first[3].is_cell() && first[3].parting == ' ' ? 3 : 0;
}

/// How many tokens from here are an atom that says nothing of the board, such as `row(1)`.
int other_atom(const Token* name) {
    if (name->kind != Kind::word || !name[1].is('(') ||
        is_one_of(name->text.substr(0, 5), {"block", "queen"}))
        return 0;
    const Token* end = name + 2;
    while (end->is_cell()) ++end;
    return end->is(')') ? end + 1 - name : 0;
}

struct Cutter {
    /// The line, or a bracket in it.
    struct Level {
        char bracket = 0;
        std::uint64_t line = 0;
        Row run = {};
        int rows = 0;
        bool has_words = false, is_object = false;
    };

    Text& text;
    const ReadOptions& options;
    std::deque<Row>& rows;
    TextLine line = {};
    std::vector<Level> levels{1};
    std::string name = {};               ///< The last word.
    std::optional<BoardForm> form = {};  ///< Of the statement whose value is being cut.
    std::size_t depth = 0;               ///< The level at which that started.
    bool is_fresh = false;               ///< It has given no row yet.
    bool is_answer = false;   ///< The line is an ASP solver's, with queens and no full stops.
    int loose = 0;            ///< This line's small numbers that are in no row.
    Shape last = Shape::end;  ///< Of this line's last row.

    void give_up_if(bool is_so, const std::string& cause) const {
        if (is_so) throw text.error(line.number, cause, {});
    }

    /// The bracket that the run is in. Anything in a JSON value's list or tuple is in a list.
    [[nodiscard]] char bracket() const {
        const auto is_list = [](const Level& level) { return Set("[(")(level.bracket); };
        const bool is_listed =
            form == BoardForm::json && std::any_of(levels.begin() + depth, levels.end(), is_list);
        return is_listed ? '[' : levels.back().bracket;
    }

    void give(Row&& given) {
        Row& row = rows.emplace_back(std::move(given));
        if (row.line == 0) row.line = line.number;
        if (row.shape == Shape::stop) return;
        const bool is_read = row.shape > Shape::pair && row.labels == 0 && row.cells.size() > 1;
        if (!is_read && row.form != BoardForm::json) row.text = trimmed(line.text).substr(0, 40);
        last = row.shape;
    }

    /// Two separators with nothing between them are a blank cell, as is one at the line's edge.
    void add_blanks(const Token& token) {
        const bool is_bare = levels.size() == 1, is_open = is_bare && line.bars == 0;
        if (token.gap.empty() || (!is_bare && line.separator != ',')) return;
        const int edges =
            is_open ? int{&token == line.tokens.data()} + int{token.kind == Kind::end} : 0;
        if (token.gap.size() + edges < 2) return;
        const auto parts = [&](char c) { return (c == ';' ? ',' : c) == line.separator; };
        const int blanks = ranges::count_if(token.gap, parts) + edges - 1;
        Columns& cells = levels.back().run.cells;
        if (blanks > edges / 2) cells.insert(cells.end(), blanks, blank_cell);
    }

    /// `outer` is the token itself, or the bracket that wraps it.
    void add_cell(const Token& token, const Token& outer) {
        Row& run = levels.back().run;
        const std::size_t cells = run.cells.size(), most = std::max(options.max_size, 1'000'000);
        if (cells == 0) {
            run.cells.reserve(16);
            run.line = line.number;
            run.indent = line.text[0] == '\t' ? 8 : token.text.data() - line.text.data();
        } else if (cells <= 2 * Board::max_size) {
            const auto width = [](auto gap) { return gap.size() + 7 * ranges::count(gap, '\t'); };
            const bool is_wide = cells == 1 && width(outer.gap) > width((&token)[1].gap) + 1;
            run.partings += is_wide && outer.parting == ' ' ? '\t' : outer.parting;
        } else if (cells > most) {
            give_up_if(true, "the board has more than " + std::to_string(options.max_size) +
                                 " rows, the limit");
        }
        add_blanks(outer);
        if (token.kind == Kind::close)
            return run.cells.push_back(sign_cell(token.is({"]", ")"}) ? '.' : ' '));
        tally(run, token, cells < 2 || run.item.empty());
        if (token.kind != Kind::signs) return run.cells.push_back(token.value);
        // Between many bars a square may be drawn wide, as in |###|_Q_|.
        const bool is_wide = line.bars > 4 && !has_any(token.text, ".");
        std::string_view signs =
            is_wide && !has_only(token.text, "_#-") ? past(token.text, "_#-") : token.text;
        run.cells.push_back(sign_cell(take_glyph(signs)));
        while (!is_wide && !signs.empty()) run.cells.push_back(sign_cell(take_glyph(signs)));
    }

    /// `lead` is what the next run follows.
    void end_run(char lead, bool is_last = false) {
        Level& level = levels.back();
        Row& run = level.run;
        is_last &= level.rows == 0;
        if (run.cells.empty() && !(form && is_last)) return void(run.lead = lead);
        run.bracket = bracket();
        run.is_nested = levels.size() > (form ? depth + 1 : 2);
        run.has_words = line.has_words && !run.is_nested;
        const bool is_alone =
            is_last && !level.has_words && (!run.has_words || (run.bracket != 0 && run.sure == 2));
        if (form || is_alone || could_be_board(run, is_last) ||
            (line.has_statements && lead != ':')) {
            run.name = name;
            run.form = form;
            run.is_comment = line.is_comment;
            run.has_bars = line.bars > 0;
            if (form) run.lead = std::exchange(is_fresh, false) ? ':' : 0;
            find_shape(run, line);
            ++level.rows;
            give(std::move(run));
        } else if (lead != ':' || run.cells.size() > 1) {
            loose += run.sure;
        }
        run = {.lead = lead};
    }

    void open(const Token& token) {
        give_up_if(levels.size() > 8, "the lists are nested too deeply for boards");
        const char lead = levels.back().run.lead;
        end_run(0);
        levels.push_back({token.text[0], line.number, {.lead = lead}});
    }

    void close(const Token* token) {
        if (levels.size() == 1 && !form) return end_run(':');  // of a label: 1)
        end_run(0, true);
        if (form && levels.size() <= depth + 1) {
            if (!rows.empty()) rows.back().has_stop = token[1].gap.starts_with('.');
            form.reset();
        }
        if (levels.size() == 1) return;
        const Level level = std::move(levels.back());
        levels.pop_back();
        if (level.is_object || (level.rows > 1 && last != Shape::value)) give({Shape::stop});
        levels.back().rows += std::min(level.rows, 1);
        levels.back().has_words |= level.has_words;
    }

    void add_value(const Token* token) {
        if (form != BoardForm::json && (token->kind == Kind::key || token->is({"be"}))) return;
        add_cell(*token, *token);
        if (levels.size() > depth || token[1].is_cell()) return;
        end_run(0);
        form.reset();
    }

    void add_word(const Token* token) {
        // In a list, a name says nothing: [np.int64(1), np.int64(3)].
        const bool is_key = token->kind == Kind::key;
        if (!is_key && levels.size() > 1 && token[1].is('(') && token[1].gap.empty()) return;
        const bool joins_last =
            token->is({"and"}) && token[1].is_sure() && token[2].kind < Kind::key;
        if (joins_last && levels.back().run.sure > 1) return;
        if (!is_key && is_slip(levels.back().run, token)) return add_cell(*token, *token);
        Row& run = levels.back().run;
        run.has_word_after = !run.cells.empty() && token->parting == ' ';
        end_run('w');
        name = token->text;
        levels.back().has_words = true;
        if (!is_key) return;
        form = BoardForm(token->value);
        depth = levels.size();
        is_fresh = true;
        if (form == BoardForm::json) name = name.substr(1, name.size() - 2);
        if (form == BoardForm::asp && line.text.find(":-") != npos) name = ":-";  // It is denied.
        levels.back().is_object |= form == BoardForm::json;
    }

    /// Returns how many tokens it has taken.
    int add(const Token* token) {
        Row& run = levels.back().run;
        if (const int length = is_answer && !form ? other_atom(token) : 0; length > 0)
            return length;
        if (!form && token->parting == ':' && !is_joined(run, token)) end_run(':');
        if (const int length = form ? 0 : wrapping(token, line); length > 0) {
            if (run.numbers > 2 && !run.is_wrapped && token->is('(')) end_run(0);
            add_cell(token[1], *token);
            run.is_wrapped |= token->is({"[", "("});
            return length;
        }
        if (token->kind == Kind::open) {
            open(*token);
        } else if (token->kind == Kind::close) {
            close(token);
        } else if (form) {
            add_value(token);
        } else {
            token->is_cell() ? add_cell(*token, *token) : add_word(token);
        }
        return 1;
    }

    /// Gives up on the brackets that are open.
    void abandon() {
        give({.shape = Shape::unclear, .line = levels.back().line, .bracket = '['});
        levels.assign(1, {});
        form.reset();
        last = Shape::end;
    }

    void end_line(const Token* end) {
        // A bracket in talk need not close.
        while (!form && levels.size() > 1 && levels.back().has_words && !levels.back().is_object)
            close(end);
        if (form || levels.size() > 1) return;
        if (!line.has_statements && (last == Shape::end || !levels[0].run.cells.empty()))
            add_blanks(*end);
        end_run(end->parting, end->parting != ':');
        // Numbers beside pairs may be a pair that has lost its brackets.
        if (last == Shape::pair && loose > 1 && !line.has_words) loose = Token::huge;
        if (levels[0].rows > 1 && (last != Shape::value || line.has_statements))
            give({Shape::stop});
        if (last == Shape::end || loose > 2) {
            Row talk = talk_of(line, loose);
            if (last == Shape::end || talk.shape == Shape::unclear) give(std::move(talk));
        }
        levels[0].run.lead = 0;
        levels[0].rows = loose = 0;
        levels[0].has_words = false;
        name.clear();
        last = Shape::end;
    }

    /// Returns the first token of a line that is neither its label nor part of a rule.
    const Token* start_line() {
        const Token* first = line.tokens.data();
        if (has_any(line.text, "=:") && has_only(line.text, "-+=:|_*#~<> \t"))
            return &line.tokens.back();
        const int length = label_length(first);
        if (length > 0) levels[0].run.lead = first->is('v') ? 'v' : ':';
        if (length > 1) levels[0].run.label = first[1].value;
        return first + length;
    }

    /// Whether a line that starts so cannot be the rest of the bracket that is open.
    [[nodiscard]] bool starts_anew(const Token* first) const {
        if (first->is_cell() || first->kind == Kind::end || first->kind == Kind::close)
            return false;
        const bool is_stated = form || levels.back().is_object;
        if (is_stated && first->gap.empty() && (first->is('{') || is_letter(first->text[0])))
            return true;
        return levels.back().run.cells.size() > 2 && !first[1].is('(') &&
               wrapping(first, line) == 0;
    }

    /// A line that comes in pieces must be cut between tokens, and be a list.
    void require_list(const Token* end) const {
        const Row& run = levels.back().run;
        const bool is_cut =
            end->gap.empty() && line.tokens.size() > 3 && end[-1].kind >= Kind::word;
        const bool is_talk = run.cells.empty() && line.has_words && last == Shape::end;
        const bool is_drawn = run.cells.size() > Board::max_size && run.numbers == run.bits;
        give_up_if(is_cut || ((is_talk || is_drawn) && levels.size() == 1),
                   "only a list may pass 65,536 bytes a line; a grid ends at 1000 rows");
    }

    bool operator()() {
        const std::size_t outer = levels.size();
        const bool is_new = !line.goes_on, is_open = levels.size() > 1 || form;
        const bool is_there = take_line(text, options, line);
        const Token* token = is_new && !is_open ? start_line() : line.tokens.data();
        is_answer =
            line.has_statements && line.text.find("queen(") != npos && line.text.find(").") == npos;
        if (is_open && (!is_there || (is_new && starts_anew(token)))) abandon();
        while (token->kind != Kind::end) token += add(token);
        line.goes_on ? require_list(token) : end_line(&line.tokens.end()[-3]);
        if (!is_there) give({});
        return levels.size() == outer && !form;
    }
};

}  // namespace

std::function<bool()> row_cutter(Text& text, const ReadOptions& options, std::deque<Row>& rows) {
    return Cutter{text, options, rows};
}

}  // namespace nqueens::notation
