#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "nqueens/basics.hpp"
#include "nqueens/board.hpp"
#include "nqueens/error.hpp"

namespace nqueens {

/// The ways of writing a board that the reader knows. Releases may add more.
enum class BoardForm {
    columns,    ///< `1 3 0 2`, bare or in brackets.
    numbered,   ///< `17  1 3 0 2`: columns after a serial number.
    pairs,      ///< `(0, 1) (1, 3) (2, 0) (3, 2)`: each queen's row and column.
    grid,       ///< A sign for each square, or a matrix of 0 and 1.
    json,       ///< `{"n":4,"columns":[1,3,0,2]}`, or with `queens` and `blocks`.
    algebraic,  ///< `b4 d3 a2 c1`
    fen,        ///< `1Q2/3Q/Q3/2Q1`
    csplib,     ///< `letting n = 4`, then `init`, `blocks` or `diags`.
    asp,        ///< `board(4). queen(1,2). block(2,2).`
    dimacs,     ///< `v -1 2 -3 -4 ... 0`: a SAT solver's model, with a variable a square.
    digits,     ///< `2413`: columns with no blanks. Like `numbered`, it is read only if named.
};

inline constexpr std::array all_board_forms{
    BoardForm::columns, BoardForm::numbered,  BoardForm::pairs, BoardForm::grid,
    BoardForm::json,    BoardForm::algebraic, BoardForm::fen,   BoardForm::csplib,
    BoardForm::asp,     BoardForm::dimacs,    BoardForm::digits};

/// The enumerator's own name, such as "grid".
[[nodiscard]] std::string_view to_string(BoardForm form) noexcept;

/// `text` made safe for a terminal or a log: control characters, C1 and bidirectional ones too, and
/// bytes that are not UTF-8, become escapes such as \x1b.
[[nodiscard]] std::string printable(std::string_view text);

/// What a board is read for. Each purpose refuses what would do it harm (docs/boards.md).
enum class Purpose {
    any,     ///< As for a puzzle, but numbers may give queens that attack each other.
    answer,  ///< To be checked.
    puzzle,  ///< To be counted or solved.
};

struct ReadOptions {
    /// What error messages call the input.
    std::string name = "input";
    /// The first column's number, 0 or 1, in columns or pairs that have neither a 0 nor an N.
    std::optional<int> base = {};
    /// The only form to read. Without it, each board's form is told by its content.
    std::optional<BoardForm> form = {};
    /// The one character that stands for a queen in a grid, and for a blocked square.
    std::string queen_mark = {};
    std::string block_mark = {};
    /// Hears of each line of talk or comment, with the start of its text, quoted.
    std::function<void(std::uint64_t line, std::string_view text)> on_passed_over = {};
    /// A board with more rows is refused. Only one with a queen a row can pass Board::max_size.
    int max_size = max_columns_size;
    Purpose purpose = Purpose::any;
    /// Regular expressions, in ECMAScript's syntax. A line that one of them finds is dropped.
    std::vector<std::string> ignore = {};
};

/// The `id` of a JSON board, if it has one.
using BoardId = std::variant<std::monostate, std::string, std::int64_t>;

struct BoardRecord {
    /// A queen for each row may come as columns, as they can be far longer than a Board can be.
    std::variant<Board, Columns> board;
    std::uint64_t line = 0;  ///< Where it starts, from 1.
    BoardForm form = BoardForm::columns;
    BoardId id{};

    /// Throws Error above Board::max_size rows.
    [[nodiscard]] Board to_board() const {
        const Columns* const columns = std::get_if<Columns>(&board);
        return columns != nullptr ? Board::from_columns(*columns) : std::get<Board>(board);
    }
};

/// Reads boards one at a time, past any talk around them, telling each one's form by its content.
/// The text is UTF-8, or UTF-16 with a byte-order mark.
class BoardReader {
  public:
    explicit BoardReader(std::istream& input, const ReadOptions& options = {});
    ~BoardReader();
    BoardReader(const BoardReader&) = delete;
    BoardReader& operator=(const BoardReader&) = delete;

    /// The next board, or nothing at the end. Throws Error, with the name, line and cause, for text
    /// that is wrong or ambiguous, and for an input with no board at all. The next call goes on
    /// after the bad board, or gives nothing if the fault leaves the rest in doubt, as binary data
    /// does.
    [[nodiscard]] std::optional<BoardRecord> next();
    /// The line on which the last board starts, whether it was given or refused.
    [[nodiscard]] std::uint64_t line() const noexcept;

  private:
    class State;
    std::unique_ptr<State> state_;
};

/// Reads an input that holds exactly one board.
[[nodiscard]] Board read_board(std::istream& input, const ReadOptions& options = {});
[[nodiscard]] Board parse_board(std::string_view text, const ReadOptions& options = {});

enum class Notation {
    columns,    ///< `1 3 0 2`. Needs one queen in each row, and no blocks.
    grid,       ///< Rows like `. Q x .`, where `x` is blocked.
    json,       ///< `{"n":4,"columns":[1,3,0,2]}`. Needs what `columns` needs.
    algebraic,  ///< `b4 d3 a2 c1`. Needs a queen, no blocks and at most 26 rows.
    fen,        ///< `1Q2/3Q/Q3/2Q1`. Needs a board with no blocks.
    svg,        ///< One picture of all the boards, with conflicts marked. It is not read back.
};

inline constexpr std::array all_notations{Notation::columns,   Notation::grid, Notation::json,
                                          Notation::algebraic, Notation::fen,  Notation::svg};

/// The enumerator's own name, such as "grid".
[[nodiscard]] std::string_view to_string(Notation notation) noexcept;

/// Throws Error if the notation cannot hold so many boards of this size.
void require_writable(Notation notation, int size, std::uint64_t boards = 1);

struct DrawOptions {
    /// A chequered board in UTF-8 and 256 terminal colours. Otherwise plain ASCII.
    bool colour = false;
    int base = 0;  ///< The number of the top row and the left column.
    /// The queens that were given, not found. They stand in round brackets.
    std::vector<Square> given{};
};

/// Writes boards one after another. Throws Error for a board that the notation cannot hold, and
/// when a picture would pass `max_svg_boards` or 10 MB.
class BoardWriter {
  public:
    static constexpr std::size_t max_svg_boards = 1000;
    using Sink = std::function<void(std::string_view)>;

    /// `base`, 0 or 1, is the number of the top row and the left column.
    BoardWriter(Sink sink, Notation notation, int base = 0);
    /// Writes each board as `draw` does, with a blank line between.
    BoardWriter(Sink sink, const DrawOptions& drawing);

    /// Says that the next boards are answers to `puzzle`. A picture or drawing then shows its
    /// blocks, and tells its queens from the others. The text notations take no notice.
    void set_puzzle(const Board& puzzle);

    void write(std::span<const int> columns);
    void write(const Board& board);

    /// Hands the sink the text so far, which is otherwise passed on in large pieces.
    void flush();
    /// Must follow the last board. A picture is written only now, when its size is known.
    void finish();

  private:
    void write_columns(std::span<const int> columns);
    void write_squares(int size, std::span<const Square> queens, std::span<const Square> blocks);
    void add_drawing(Board board);
    void add_tile(const Board& board);
    void write_picture() const;

    Sink sink_;
    Notation notation_;
    int base_;
    std::optional<DrawOptions> drawing_;
    std::string text_;
    std::vector<Square> queens_;  ///< Kept for its room.
    bool has_grid_ = false;
    int largest_ = 0;
    std::vector<std::string> tiles_;
    std::size_t picture_bytes_ = 0;
    unsigned notes_ = 0;  ///< What the picture's legend must explain.
    std::optional<Board> puzzle_;
    std::size_t puzzle_tile_ = 0;  ///< The first tile that has the puzzle.
};

/// One board, with a final newline.
[[nodiscard]] std::string to_string(const Board& board, Notation notation, int base = 0);

/// A board with its coordinates, for people. Queens in conflict stand in square brackets.
[[nodiscard]] std::string draw(const Board& board, const DrawOptions& options = {});

/// How many characters wide `draw` makes a board of this size.
[[nodiscard]] int drawing_width(int size, int base = 0) noexcept;

}  // namespace nqueens
