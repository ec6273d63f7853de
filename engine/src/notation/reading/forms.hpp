#pragma once

// A form is a grammar: it takes all of its text, or says what it expected. Each `starts_` function
// looks at the start of a line, and each `read_` function leaves the input after the board.

#include <map>
#include <set>

#include "notation/reading/input.hpp"

namespace nqueens::reading {

/// A row and a column, then the next row and column, and so on.
using Pairs = std::vector<int>;

struct Found {
    std::variant<Board, Columns> board;
    BoardForm form = BoardForm::columns;
    bool is_matrix = false;  ///< A grid whose queens are ones.
    BoardId id{};
};

[[nodiscard]] bool starts_grid(const Input& in);
/// Gives nothing if the lines were only rules.
[[nodiscard]] std::optional<Found> read_grid(Input& in);
[[nodiscard]] Found read_list(Input& in);
[[nodiscard]] bool starts_json(std::string_view text);
/// Calls `after` at the end of the object, before any fault in its members is thrown.
[[nodiscard]] Found read_json(Input& in, const std::function<void()>& after);
[[nodiscard]] bool starts_fen(std::string_view text, bool has_label);
[[nodiscard]] Found read_fen(Input& in);
[[nodiscard]] std::optional<BoardForm> starts_statements(std::string_view text);
[[nodiscard]] Found read_statements(Input& in, BoardForm form);

/// The number of the top row and the left column. A 0 or an N among the numbers shows it.
[[nodiscard]] int base_of(const Input& in, std::span<const int> numbers, std::size_t size,
                          std::optional<int> otherwise);
[[nodiscard]] Found of_columns(const Input& in, BoardForm form, Columns columns,
                               std::optional<int> base = {});
/// With no size, there are as many rows as queens.
[[nodiscard]] Found of_pairs(const Input& in, BoardForm form, std::optional<int> size, Pairs queens,
                             Pairs blocks, int base);
[[nodiscard]] Found of_squares(const Input& in, std::span<const int> values);  ///< Of tokens.
/// From a square grid's signs, row by row.
[[nodiscard]] Found of_signs(const Input& in, std::u32string_view signs, int size);

// Words around boards: talk has a line to itself, and a label stands before a board.

/// Why `text` cannot be talk, or a label. Empty if it can.
[[nodiscard]] std::string_view fault_of_talk(std::string_view text, bool as_label = false);
[[nodiscard]] bool is_label(const Input& in, std::string_view label, const Token& next);
/// Refuses the line unless it is talk that this input may have.
void require_talk(Input& in);
/// The start of `text` up to its last word, or to a later `:`, `=` or `)` that is in no bracket.
[[nodiscard]] std::string_view label_of(std::string_view text);
/// The size in a line like `n = 8`.
[[nodiscard]] std::optional<int> named_size(std::string_view text);
/// The words of `text` in lower case, each with a blank after it. A serial number is the word #.
[[nodiscard]] std::string name_of(std::string_view text);

/// The most lines of talk in a row, and the most different ones that are remembered.
inline constexpr std::size_t most_talk = 10'000;

/// A board's label, and its title, the last talk above it, promise a board wherever else they
/// start a line. All of these are names. A broken promise is refused.
struct Promises {
    void add_talk(Input& in, std::string name);
    void add_board(Input& in, const std::string& label);

    std::string title;
    std::uint64_t title_line = 0;
    std::set<std::string> made;
    std::map<std::string, std::uint64_t> boardless;  ///< Talk that had no board, and its line.
};

}  // namespace nqueens::reading
