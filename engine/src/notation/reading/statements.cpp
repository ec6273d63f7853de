// What solvers read and write, each with a closed list of words:
//   CSPLib  letting n = 8, with init (queens, from 0), blocks (from 1), or numdiags and diags
//   ASP     board(8). or num(1..8). with queen(2,4). and block(1,1). all from 1
//   DIMACS  v -1 2 -3 ... 0, with a variable for each square, row by row

#include <cmath>

#include "notation/reading/forms.hpp"

namespace nqueens::reading {
namespace {

/// The numbers that each word has been given.
using Values = std::map<std::string_view, std::vector<int>>;

/// Takes the signs of a pattern, in which # is a number.
void take(Input& in, std::string_view pattern, std::vector<int>& numbers) {
    in.limit_rows(numbers.size() / (in.is_answer() ? 2 : 2000), max_columns_size);
    for (const char sign : pattern) {
        in.skip(" \t\n", true);
        if (sign == '#' ? first_token(in.rest).kind != Kind::number : !in.rest.starts_with(sign))
            in.expected(sign == '#' ? "a whole number" : quote({&sign, 1}));
        if (const Token token = take_token(in.rest); sign == '#') numbers.push_back(token.value);
    }
}

struct Fact {
    std::string_view start, pattern, name;
};
constexpr auto facts = std::to_array<Fact>({{"queen(", "#,#)", "queens"},
                                            {"q(", "#,#)", "queens"},
                                            {"block(", "#,#)", "blocks"},
                                            {"board(", "#)", "n"},
                                            {"num(1..", "#)", "n"},
                                            {"num(", "#)", "num"},
                                            {"#const n", "=#", "n"},
                                            {"#show queen/", "#", ""},
                                            {"#show q/", "#", ""},
                                            {"#show block/", "#", ""}});

void take_fact(Input& in, Values& values) {
    for (const auto& [start, pattern, name] : facts) {
        if (take_start(in.rest, start)) return take(in, pattern, values[name]);
    }
    in.expected("queen, block, board or num");
}

void take_letting(Input& in, Values& values) {
    take_start(in.rest, "letting");
    for (const std::string_view name : {"numdiags", "n", "init", "blocks", "diags"}) {
        if (!take_start(in.rest, name)) continue;
        if (name != "n" && values.contains(name)) in.fail_here(quote(name) + " is given twice");
        std::vector<int>& numbers = values[name];
        take(in, take_start(in.rest, "be") ? "" : "=", numbers);
        if (name[0] == 'n') return take(in, "#", numbers);
        for (take(in, "[", numbers); in.skip(" \t\n,", true) == '[';) take(in, "[#,#]", numbers);
        return take(in, "]", numbers);
    }
    in.expected("n, init, blocks, numdiags or diags");
}

/// Turns CSPLib's values into queens and blocks from 1.
void add_lettings(const Input& in, Values& values, int n) {
    for (const int number : values["init"]) {
        in.require(number < n, "{0} is off the {1} by {1} board; init starts at 0", number, n);
        values["queens"].push_back(number + 1);
    }
    Pairs &diagonals = values["diags"], &blocks = values["blocks"];
    const std::size_t used =
        values["numdiags"].empty() ? diagonals.size() / 2 : values["numdiags"][0];
    in.require(2 * used <= diagonals.size(), "numdiags is {}, but diags has fewer", used);
    in.require(used < 8 * Board::max_size, "there are too many diagonals");
    for (std::size_t i = 0; i < used; ++i) {
        const int line = diagonals[2 * i], kind = diagonals[2 * i + 1];
        in.require(kind < 2 && line < 2 * n - 1, "[{}, {}] is no diagonal here", line, kind);
        for (int row = 0; row < n; ++row) {
            const int column = kind == 1 ? line - row : row + n - 1 - line;
            if (column >= 0 && column < n) blocks.insert(blocks.end(), {row + 1, column + 1});
        }
    }
}

Found read_dimacs(Input& in) {
    std::u32string signs;
    for (;; in.limit_rows(signs.size() / Board::max_size, Board::max_size)) {
        const bool is_false = in.skip(" \t\nvV", true) == '-' && take_start(in.rest, "-");
        const Token token = first_token(in.rest);
        if (token.kind != Kind::number ||
            (token.value != 0 && token.value != std::ssize(signs) + 1))
            in.expected(fmt::format("variable {} or the closing 0", signs.size() + 1));
        if (take_token(in.rest).value == 0) break;
        signs += is_false ? U'.' : U'Q';
    }
    if (in.skip(is_padding, false) != 0) in.expected("the end of the line");
    in.is_finished = true;
    const int n = static_cast<int>(std::sqrt(signs.size()));
    in.require(n > 0 && n * n == std::ssize(signs), "{} variables make no square", signs.size());
    return {of_signs(in, signs, n).board, BoardForm::dimacs};
}

}  // namespace

std::optional<BoardForm> starts_statements(std::string_view text) {
    text = past(text, " \t\"");
    if (text.empty() || !Set("#vlndqbVLNDQB")(text[0])) return {};
    if (take_start(text, "v -") || take_start(text, "v 1 ")) return BoardForm::dimacs;
    for (const std::string_view start : {"letting ", "numdiags", "diags"}) {
        if (take_start(text, start)) return BoardForm::csplib;
    }
    const auto starts = [&text](const Fact& fact) { return take_start(text, fact.start); };
    return std::ranges::any_of(facts, starts) ? std::optional(BoardForm::asp) : std::nullopt;
}

/// A puzzle takes the rest of the input. A solver's answer, which has no full stops, takes a line.
Found read_statements(Input& in, BoardForm form) {
    if (form == BoardForm::dimacs) return read_dimacs(in);
    const bool is_asp = form == BoardForm::asp;
    const auto take_one = is_asp ? take_fact : take_letting;
    const int most = is_asp ? max_columns_size : Board::max_size;
    Values values{{"n", in.size ? Pairs{*in.size} : Pairs{}}};
    const std::vector<int>& sizes = values["n"];
    in.is_in_statements = true;
    for (bool goes_on = true, has_stops = false; goes_on && in.load(); in.is_finished = true) {
        if (starts_statements(in.rest) != form && !named_size(in.rest)) {
            const bool is_rule = !in.is_long && has_only(in.rest, " \t,;|\"-=");
            if (!is_rule && in.is_answer() && !values["queens"].empty()) break;
            if (!is_rule) require_talk(in);
            continue;
        }
        int taken = 0;
        for (; in.skip(is_padding, false) != 0; ++taken) {
            take_one(in, values);
            has_stops |= take_start(in.rest, ".");
        }
        if (sizes.size() > 1) in.fail_here("the size is given twice; give one board a file");
        if (!sizes.empty()) in.limit_rows(sizes[0], most);
        goes_on = !is_asp || has_stops || taken == 1;
    }
    in.is_in_statements = false;
    std::optional<int> size = sizes.empty() ? std::nullopt : std::optional(sizes[0]);
    for (int next = 1; const int num : values["num"]) {
        in.require(sizes.empty() && num == next++, "num must count from 1, as the only size");
        size = num;
    }
    in.require(size || is_asp, "the board has no size; add 'letting n = 8'");
    if (!is_asp) add_lettings(in, values, *size);
    return of_pairs(in, form, size, std::move(values["queens"]), std::move(values["blocks"]), 1);
}

}  // namespace nqueens::reading
