#pragma once

#include <array>
#include <compare>
#include <cstdint>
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

/// An N by N board with any queens and blocked squares. Its solutions keep the queens and avoid
/// the blocks, so queens that attack each other, or one on a block, leave it with none.
/// A size or a square out of range throws Error.
class Board {
  public:
    static constexpr int max_size = 1000;

    explicit Board(int size = 0);

    [[nodiscard]] int size() const noexcept { return size_; }
    /// Whether the board has no queen and no block.
    [[nodiscard]] bool is_empty() const noexcept;
    [[nodiscard]] bool has_queen(Square square) const;
    [[nodiscard]] bool is_blocked(Square square) const;

    void place(Square square);
    void block(Square square);

    friend bool operator==(const Board&, const Board&) = default;

  private:
    [[nodiscard]] std::size_t index_of(Square square) const;

    int size_;
    std::vector<std::uint8_t> squares_;
};

}  // namespace nqueens
