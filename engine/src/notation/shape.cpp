// Step 3: each line gets a shape. Words and labels cut it into runs of other tokens, so that
// `Solution 1: 1 3 0 2 ok` has the runs `1` and `1 3 0 2`. The first run that could be a board, or
// part of one, gives the shape. A line with words and no such run is talk. Talk is passed over, so
// every doubt here is settled against it: what claims a run must then read it or refuse it.

#include <set>

#include "notation/line.hpp"

namespace nqueens::notation {
namespace {

struct Run {
    std::span<const Token> tokens;
    std::string_view kinds;
    char before;  ///< The kind that stands before it.

    Run(const TextLine& line, std::size_t start, std::size_t stop)
        : tokens(&line.tokens[start], stop - start),
          kinds(&line.kinds[start], stop - start),
          before(start > 0 ? line.kinds[start - 1] : 0) {}

    [[nodiscard]] int count(Set wanted) const { return ranges::count_if(kinds, wanted); }
    const Token& first(Set wanted) const { return *ranges::find_if(tokens, wanted, &Token::kind); }
    const Token& last(const char* wanted) const { return tokens[kinds.find_last_of(wanted)]; }

    [[nodiscard]] std::u32string signs() const {
        std::u32string all;
        for (const Token& token : tokens) {
            for (auto text = token.text; token.kind == 's' && !text.empty();)
                all.push_back(take_glyph(text));
        }
        return all;
    }
};

/// Whether one sign stands out from the rest, as a queen does in its row.
bool has_lone_sign(const std::u32string& signs) {
    const auto is_lone = [&](char32_t sign) { return signs.find(sign) == signs.rfind(sign); };
    return signs.size() > 1 && ranges::any_of(signs.substr(0, 2 * Board::max_size), is_lone);
}

/// Whether the run could be a board even with words around it.
bool could_be_board(const Run& run) {
    const int sure = run.count("bnq");
    if (run.count("N") > 12 || (sure > 1 && run.count("bnNq?") > 3)) return true;
    if ((sure > 1 || run.count("(") > 0) && run.count("bnq?") > 2) return true;
    if (run.count("f") > 0 && has_any(run.first("f").text, "Qq")) return true;
    const std::u32string signs = run.signs();
    if (signs.size() < 3 || signs.size() + run.count("b") < 4) return false;
    const auto queens = ranges::count_if(signs, is_queen);
    if (queens > 0) return queens < std::ssize(signs);
    const bool is_set_off = run.before == ':' || run.count("(") > 0;
    return is_set_off && (has_lone_sign(signs) || run.count("b") > 0);
}

/// Whether there are too many small numbers for the words: `1 3 zero 2`, `row 0 col 1 row 1 col 3`.
bool is_too_numerous(const Run& run) {
    std::set<std::string_view> words;
    int numbers = run.count("bnq");
    for (const Token& token : run.tokens) {
        if (token.is_any("wvs")) words.insert(token.text);
        if (token.kind == '?') numbers += ranges::count(token.text, '-');
    }
    return numbers > 2 && numbers > std::ssize(words) + 1;
}

/// Whether the token ends `run`, as a word does, or the end of a label: `q =`, `1:`, `[1]`, `1.`
bool ends_run(const TextLine& line, const Run& run, const Token& token, int depth) {
    if (run.kinds.size() > 3 && token.is_any("bnNs,")) return false;
    const Token& next = (&token)[1];
    const auto is_label = [&] { return run.kinds.size() < 4 && run.count("bnNs") < 2; };
    switch (token.kind) {
        case 'v': return !has_any(run.kinds, "(");
        case ')': return depth == 0 || (is_label() && run.count("bnN") == 1 && next.is_item());
        case ':':
            if (depth > 0 || line.has_words) return depth == 0 || run.count("bnN") == 0;
            return run.kinds.size() == 1 && line.kinds.size() > 3 && line.kinds.rfind(':') == 1;
        case 's':
            if (depth > 0 || !is_label() || run.count("s") > 0 || next.kind == 's') return false;
            if (is_letter(token.text[0]))
                return next.kind == ':' || (next.is('[') && next.gap == 0);
            return token.is('-') && (line.has_words ? run.before != ':' : next.kind == '(');
        case 'b':
        case 'n':
            return run.kinds.empty() && token.text.ends_with('.') && next.gap > 0 &&
                   next.kind != 0 && !(next.is_number() && next.text.ends_with('.'));
        default: return token.kind == 'w' || token.kind == 0;
    }
}

/// 4 for `a b c d`, `0 1 2 3` and `1234`.
int column_labels(const Run& run) {
    const int first = lower(run.first("bnNsqf?").text[0]);
    if ((first != 'a' && first != '0' && first != '1')) return 0;
    int count = 0;
    for (const Token& token : run.tokens) {
        for (auto rest = token.text; token.is_item() && !rest.empty(); ++count) {
            auto label =
                first == 'a' ? std::string(1, 'a' + count) : std::to_string(first - '0' + count);
            if (!Token{.text = rest.substr(0, label.size())}.is({label})) return 0;
            rest.remove_prefix(label.size());
        }
    }
    // But `0 1` is a row of a matrix unless it is indented, and `12` is a number.
    const int least = run.kinds.size() == 1 ? 4 : (first == '0' && run.tokens[0].gap < 2 ? 3 : 2);
    return count >= least || first == 'a' ? count : 0;
}

/// Whether brackets hold more than one flat row, or go on past the line.
bool is_nested(const Run& run) {
    if (run.count("(") == 0) return false;
    const auto has = [&](const char* kinds) { return run.kinds.find(kinds) != npos; };
    const auto is_row = [](const Token& s) {
        return s.text.size() > 1 && has_only(s.text, "01.Qx");
    };
    const bool has_rows =
        run.count("s") + run.count("\"") / 2 > 1 && ranges::any_of(run.tokens, is_row);
    return run.count("(") > run.count(")") || has("((") || has("v") || has("\"ss") || has_rows;
}

Shape shape_of_numbers(TextLine& line, const Run& run) {
    const int numbers = run.count("bnN");
    const Token& first = run.first("bnN");
    const Token& last = run.last("bnN");
    const int bits = run.count("b");
    const int ends =
        first.kind != 'b' ? 1 + (last.value == first.value) : run.before == ':' && last.kind != 'b';
    const bool has_label = ranges::count(line.text, '|') == 1 && (&first)[1].is('|');
    const int labels = bits < 3 && !has_label ? 0 : ends;
    const bool is_tight =
        numbers < 3 && last.text.size() >= 2U * numbers - 1 && has_only(last.text, "01.-");
    line.may_be_row = is_tight || bits + labels == numbers;
    // A spreadsheet's row may leave its empty squares blank.
    const bool are_ones = ranges::count(line.text, '1') == numbers && bits == numbers;
    const bool is_sparse = are_ones || (numbers < 3 && last.kind == 'b' && last.value == 1) ||
                           (numbers == 1 && last.is('0'));
    const int partings = ranges::count_if(line.text, Set(",;|\t")) -
                         (first.kind == 'b' && (numbers == 1 || are_ones) ? 0 : 1);
    if (is_sparse && run.count("(") == 0 && partings >= numbers) return Shape::row;
    if (numbers == 1 && run.count("(") == 0) return Shape::number;
    return numbers == 2 ? Shape::pair : Shape::list;
}

Shape shape_of_signs(const TextLine& line, const Run& run) {
    const Token& first = run.first("bnNsqf?");
    const std::u32string signs = run.signs();
    const bool has_square = signs.find_first_of(U"Qq.01") != npos || signs == U"*";
    const bool has_letter = ranges::any_of(signs, is_letter);
    // Even with no word, `0.013`, `8 x 8` and `--- 1 ---` are talk.
    const bool is_measure = first.kind == '?' ? ranges::count_if(first.text, Set(".%")) == 1
                                              : has_letter && run.count("nN?") > run.count("b");
    const bool is_title = run.kinds.size() == 3 && first.text.size() > 1 &&
                          first.text == run.tokens[2].text && run.tokens[1].is_number();
    if (!has_square && !has_any(line.text, "|") &&
        (is_title || (is_measure && signs.size() < 2 && run.count("bnN?") < 3)))
        return Shape::talk;
    const bool is_result = run.kinds == "?" && first.is({"true", "false", "none"});
    if (line.labels > 0 || is_result) return Shape::talk;
    if (run.count("qf?") > 0 || run.count("nN") > (first.is_number() ? 2 : 1)) return Shape::list;
    if (has_square || has_letter || has_any(line.text, "0123456789,;[\"")) return Shape::row;
    if (signs.find_first_not_of(U"-+_") == npos) return Shape::rule;
    const bool repeats = signs.starts_with(signs.substr(signs.size() < 3 ? 1 : 2));
    return repeats && !has_any(line.text, "|") ? Shape::rule : Shape::row;
}

Shape shape_of_run(TextLine& line, const Run& run) {
    if (is_nested(run)) return Shape::list;
    if (run.count("bnNsqf?") == 0) return run.count("(") > 1 ? Shape::row : Shape::rule;
    // `1:   2:` heads two boards.
    if (run.kinds.ends_with(':') && run.count("bnN") == run.count(":")) return Shape::talk;
    const Token& first = run.first("bnNsqf?");
    const bool is_framed = run.kinds == ",q," && has_only(first.text, "01QqXx");
    if (is_framed) return Shape::row;
    if (first.is_any("fq")) return first.kind == 'f' ? Shape::fen : Shape::squares;
    const bool is_named = run.before == ':' && !line.tokens[0].is({"row", "rows"});
    if (!is_named && run.count("(") != 1) line.labels = column_labels(run);
    if (run.count("sqf?") == 0) return shape_of_numbers(line, run);
    return shape_of_signs(line, run);
}

/// For a line with words and no board by itself, whose last run is `run`.
Shape shape_of_words(TextLine& line, const Run& run, const Run& all) {
    const Run clause(line, line.at + all.kinds.rfind(':') + 1, line.kinds.size());
    if (is_too_numerous(all) || is_too_numerous(clause)) return Shape::unclear;
    const auto names = [](const Token& word) { return word.is({"col", "column", "queen", "x"}); };
    const bool has_pair = run.count("(") == 1 && run.count("bn") > 1 && run.before != ':';
    if (all.count("bnN") / 2 == 1 && (has_pair || ranges::any_of(all.tokens, names)))
        return Shape::pair;
    line.at = line.kinds.size() - run.kinds.size();
    if (run.count("(") > run.count(")") && run.last("(").is('[')) return Shape::list;
    // A board of one or two rows is too short to be known without its colon.
    const auto is_small = [](const Token& token) {
        return !token.is_item() || token.is({"0", "1", "2"}) ||
               (token.kind == 'q' && has_only(token.text, "Qab12") && token.text.size() < 4);
    };
    if (run.before == ':' && ranges::all_of(run.tokens, is_small)) {
        if (run.count("q") > 0) return Shape::squares;
        if (run.count("bn") > (run.count("(") > 0 ? 0 : 1)) return Shape::list;
    }
    line.is_piece = all.count("bnq") == 1 && ranges::any_of(all.tokens, names);
    return Shape::talk;
}

/// The shapes that the first few tokens give away.
Shape shape_of_start(const TextLine& line) {
    const Token* token = &line.tokens[line.at];
    if (token->kind == 0) return has_only(line.text, " ") ? Shape::blank : Shape::rule;
    const bool has_side = token->is({"1", "2", "q"}) && line.text.find(" w ") < 4;
    if (line.at == 0 && has_side) return Shape::fen;
    // Most rows are settled here, and the pieces of a very long list.
    if (line.goes_on && has_only(line.kinds, "bnN,") && ranges::count(line.kinds, 'N') > 100)
        return Shape::list;
    if (line.at == 0 && has_only(line.kinds, "s") && has_any(line.text, ".")) return Shape::row;
    if (!is_letter(token->text[0]) || token[1].kind == 0) return Shape::end;
    if (token->is('v') && token[1].is_number()) return Shape::list;
    if (token->is({"n"}) && token[1].is('=') && token[2].is_number() && token[2].value >= 0) {
        if (has_only(line.kinds.substr(line.at + 3), ",\"")) return Shape::size;
        token += token[3].is(';') ? 4 : 3;
    }
    const bool starts =
        (token->is({"init", "blocks", "diags"}) && token[1].is('=') && !token[2].is_item()) ||
        token->is({"letting", "numdiags"}) || starts_fact(token) ||
        (token->is({"language"}) && token[1].is({"essence"}));
    return starts ? Shape::statements : Shape::end;
}

Shape shape_of_runs(TextLine& line) {
    const Run all(line, line.at, line.kinds.size());

    for (std::size_t start = line.at, i = start, depth = 0;; ++i) {
        const Token& token = line.tokens[i];
        const Run run(line, start, i);
        const bool is_object = token.is('{') && starts_key(&token + 1);
        const bool is_fact = token.kind == 'v' && starts_fact(&token) && run.kinds.size() < 3;
        if (is_fact || (is_object && (!line.has_words || has_any(line.text, "[")))) {
            line.at = is_fact ? i : start;
            return is_fact ? Shape::statements : Shape::list;
        }
        if (!ends_run(line, run, token, depth)) {
            depth += static_cast<int>(token.kind == '(') - static_cast<int>(token.kind == ')');
        } else if (could_be_board(run) || (token.kind == 0 && !line.has_words)) {
            std::tie(line.at, line.stop) = std::pair(start, i);
            // In `0 zero 2 4 1 3` the word is no label.
            const bool slips = run.before == 'w' && all.tokens[0].is_any("bnq");
            return slips && all.count(":(") == 0 ? Shape::unclear : shape_of_run(line, run);
        } else if (token.kind == 0) {
            return shape_of_words(line, run, all);
        } else {
            line.has_words |= token.is_any("wvs");
            std::tie(start, depth) = std::pair(i + 1, 0);
        }
    }
}

}  // namespace

void find_shape(TextLine& line, bool after_board) {
    static_cast<Looks&>(line) = {.stop = line.kinds.size(), .has_words = after_board};
    line.shape = line.is_comment ? Shape::rule : shape_of_start(line);
    if (line.shape == Shape::end) line.shape = shape_of_runs(line);
    // A long number in talk may be columns with no blanks.
    const std::size_t last = line.kinds.rfind('N');
    if (line.shape == Shape::talk && last != npos && line.tokens[last].text.size() > 3 &&
        line.labels == 0)
        std::tie(line.shape, line.has_words) = std::pair(Shape::number, true);
    // Only the row will be read, so what follows it must be talk.
    const bool is_row = line.shape == Shape::row || line.may_be_row;
    if (is_row && could_be_board({line, line.stop, line.kinds.size()})) line.shape = Shape::unclear;
}

}  // namespace nqueens::notation
