#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace nqueens {

/// Rows and columns are numbered from 0, with row 0 on top.
struct Square {
    int row = 0;
    int column = 0;

    friend auto operator<=>(const Square&, const Square&) = default;
};

/// The eight symmetries of a square board. Turns are clockwise.
enum class Symmetry {
    identity,
    quarter_turn,
    half_turn,
    three_quarter_turn,
    mirror_columns,
    mirror_rows,
    transpose,
    anti_transpose,
};

inline constexpr std::array all_symmetries{Symmetry::identity,       Symmetry::quarter_turn,
                                           Symmetry::half_turn,      Symmetry::three_quarter_turn,
                                           Symmetry::mirror_columns, Symmetry::mirror_rows,
                                           Symmetry::transpose,      Symmetry::anti_transpose};

/// Where `symmetry` takes `square` on a board of `size` rows.
[[nodiscard]] constexpr Square image(Square square, Symmetry symmetry, int size) noexcept {
    const int up = size - 1 - square.row;
    const int left = size - 1 - square.column;
    switch (symmetry) {
        case Symmetry::identity: break;
        case Symmetry::quarter_turn: return {square.column, up};
        case Symmetry::half_turn: return {up, left};
        case Symmetry::three_quarter_turn: return {left, square.row};
        case Symmetry::mirror_columns: return {square.row, left};
        case Symmetry::mirror_rows: return {up, square.column};
        case Symmetry::transpose: return {square.column, square.row};
        case Symmetry::anti_transpose: return {left, up};
    }
    return square;
}

/// The ways a queen attacks. Read from left to right, a rising diagonal climbs towards row 0.
enum class Line { row, column, rising, falling };

inline constexpr std::array all_lines{Line::row, Line::column, Line::rising, Line::falling};

/// "row", "column", "rising diagonal" or "falling diagonal".
[[nodiscard]] std::string_view to_string(Line line) noexcept;

/// The line through two different squares, if they share one.
[[nodiscard]] constexpr std::optional<Line> line_between(Square a, Square b) noexcept {
    if (a == b) return std::nullopt;
    if (a.row == b.row) return Line::row;
    if (a.column == b.column) return Line::column;
    if (a.row - b.row == b.column - a.column) return Line::rising;
    if (a.row - b.row == a.column - b.column) return Line::falling;
    return std::nullopt;
}

/// Two queens on one line, whatever stands between them. `first` is the lesser square.
struct Attack {
    Square first;
    Square second;
    Line line = Line::row;

    friend auto operator<=>(const Attack&, const Attack&) = default;
};

/// A board with one queen in each row, as the columns of its queens from the top row down.
using Columns = std::vector<int>;

/// An N by N board with any queens and blocked squares. Its solutions keep the queens and avoid
/// the blocks, so queens that attack each other, or one on a block, leave it with none.
/// A size or a square out of range throws Error.
class Board {
  public:
    static constexpr int max_size = 1000;

    explicit Board(int size = 0);
    [[nodiscard]] static Board from_columns(std::span<const int> columns);

    [[nodiscard]] int size() const noexcept { return size_; }
    /// Whether the board has no queen and no block.
    [[nodiscard]] bool is_empty() const noexcept;
    [[nodiscard]] bool has_queen(Square square) const;
    [[nodiscard]] bool is_blocked(Square square) const;

    /// In ascending order, as are `blocks()` and `attacks()`.
    [[nodiscard]] std::vector<Square> queens() const;
    [[nodiscard]] std::vector<Square> blocks() const;

    void place(Square square);
    void remove(Square square);
    void block(Square square);
    void unblock(Square square);

    /// Whether two queens stand on the `line` that runs through the given square.
    [[nodiscard]] bool has_conflict(Line line, Square through) const;
    /// Whether two queens share any line of that kind.
    [[nodiscard]] bool has_conflict(Line line) const;
    /// Whether any two queens attack each other.
    [[nodiscard]] bool has_conflict() const;
    /// Whether a queen may stand here: the square is not blocked, and no other queen attacks it.
    [[nodiscard]] bool is_safe(Square square) const;
    [[nodiscard]] std::vector<Attack> attacks() const;

    [[nodiscard]] Board image(Symmetry symmetry) const;
    /// All eight, in the order of `all_symmetries`.
    [[nodiscard]] std::vector<Board> images() const;
    /// The image with the least `queens()`, then the least `blocks()`. For a solution, that is the
    /// first of its class in lexicographic order.
    [[nodiscard]] Board canonical() const;

    friend bool operator==(const Board&, const Board&) = default;

  private:
    [[nodiscard]] std::size_t index_of(Square square) const;
    [[nodiscard]] std::vector<Square> squares_with(std::uint8_t flag) const;
    [[nodiscard]] int queens_on(Line line, Square through) const;

    int size_;
    std::vector<std::uint8_t> squares_;
};

}  // namespace nqueens
