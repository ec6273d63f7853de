// A line in which no run could be a board is talk, but it may still hold a piece of one.

#include <set>

#include "notation/row.hpp"

namespace nqueens::notation {
namespace {

/// Whether the token is a long number, which may be columns with no blanks.
bool is_long(const Token& token) {
    const std::string_view text =
        token.text.substr(0, token.text.size() - int{token.text.ends_with('.')});
    return token.is_cell() && text.size() > 3 && is_digit(text[0]) && !has_any(text, ".%/");
}

/// Whether it and the next could both be columns, or rows of a matrix.
bool is_doubled(const Token* token) {
    const auto fits = [size = token->text.size()](std::string_view text) {
        if (text.size() != size || !is_digits(text)) return false;
        const std::set<char> digits(text.begin(), text.end());
        const bool is_shuffled = digits.size() == size && *digits.begin() < '2' &&
                                 std::cmp_less(*digits.rbegin() - *digits.begin(), size);
        return is_shuffled || has_only(text, "01");
    };
    return is_long(*token) && fits(token->text) && fits(token[1].text);
}

/// Whether a board that is cut short could start with this token. No word follows such a one.
bool starts_remnant(const Token* token) {
    const Token* end = token;
    while (end->kind != Kind::end && end->kind != Kind::word) ++end;
    if (end->kind == Kind::word) return false;
    if (token[1].is_cell()) return token->is_cell() || token->is('[');
    return token->kind == Kind::signs || token->kind == Kind::square;
}

/// Whether the line ends as `Solution 2: 3` does. `Solution 1: 0` may be all that N = 1 gives.
bool ends_in_one_column(const TextLine& line) {
    if (line.tokens.size() < 6) return false;
    const Token* last = &line.tokens.end()[-4];
    return last->is_sure() && last->parting == ':' && last[-1].is_number() && last[-1].value > 1;
}

/// Finds what the line gives a name to, as in `Best: 2413`, or else its last long number.
const Token* find_subject(const TextLine& line, Row& row) {
    const Token* subject = nullptr;
    std::string_view word;
    bool follows_is = false, follows_to = false;
    for (const Token& token : line.tokens) {
        const bool is_named =
            (token.parting == ':' || follows_is) && (is_long(token) || starts_remnant(&token));
        const bool is_label =
            token.is_cell() && (&token)[1].parting == ':' && (&token)[1].is_cell();
        if (is_named || (is_long(token) && !is_label && row.lead != ':')) {
            subject = &token;
            row.name = word;
            row.lead = is_named ? ':' : 'w';
            if (is_named && is_one_of(word, {"solution", "board", "answer"})) break;
        }
        follows_is = token.is({"is"});
        if (token.kind != Kind::word || follows_is) continue;
        // `Time to solution` names a time.
        if (!std::exchange(follows_to, token.is({"to", "per", "of"})) && !follows_to)
            word = token.text;
    }
    if (subject == nullptr && ends_in_one_column(line)) {
        row.name = word;
        row.lead = ':';
    }
    return subject;
}

}  // namespace

Row talk_of(const TextLine& line, int loose) {
    Row row{.shape = Shape::talk,
            .has_words = true,
            .is_comment = line.is_comment,
            .has_doubt = line.has_doubt};
    if (!line.has_words && loose == 0 && !has_any(line.text, "0123456789")) {
        row.shape = !line.is_comment && has_only(line.text, " ") ? Shape::blank : Shape::rule;
        return row;
    }
    std::set<std::string_view> words;
    bool places = false, has_row = false, has_column = false, is_turned = false,
         is_too_like = false;
    for (const Token& token : line.tokens) {
        if (token.is_number()) row.pair = {row.pair[1], token.value};
        row.numbers += int{token.is_number()};
        if (loose > 2 && token.kind == Kind::word) words.insert(token.text);
        places |= token.is({"col", "column", "queen", "x"});
        is_turned |= has_column && token.is({"row"});
        has_column |= token.is({"col", "column"});
        has_row |= token.is({"row", "q"}) ||
                   (token.kind == Kind::word && (&token)[1].is('[') && (&token)[1].gap.empty());
        is_too_like |= is_doubled(&token) || (token.kind == Kind::fen && has_any(token.text, "Q"));
    }
    row.is_piece = places && row.numbers < 2 && loose == 1;
    const Token* subject = find_subject(line, row);
    // There are too many numbers for the words in `row 0 col 1 row 1 col 3`.
    if (is_too_like || (loose > 2 && loose > std::ssize(words) + 1)) {
        row.shape = Shape::unclear;
    } else if (places ? row.numbers / 2 == 1
                      : has_row && row.numbers == 2 && ranges::max(row.pair) < 100) {
        row.shape = Shape::pair;
        row.lead = 0;
        if (is_turned) std::swap(row.pair[0], row.pair[1]);
    } else if (subject != nullptr && is_long(*subject)) {
        row.shape = Shape::number;
        row.item = subject->text.substr(0, subject->text.find('.'));
        row.pair[1] = subject->value;
        row.has_stop = subject[subject[1].kind == Kind::close ? 2 : 1].kind == Kind::end;
    }
    return row;
}

}  // namespace nqueens::notation
