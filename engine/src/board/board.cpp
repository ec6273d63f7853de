#include "nqueens/board.hpp"

#include <algorithm>
#include <utility>

#include "base/refuse.hpp"
#include "board/lines.hpp"

namespace nqueens {
namespace {

constexpr std::uint8_t queen_flag = 1;
constexpr std::uint8_t block_flag = 2;

}  // namespace

std::string_view to_string(Line line) noexcept {
    switch (line) {
        case Line::row: return "row";
        case Line::column: return "column";
        case Line::rising: return "rising diagonal";
        case Line::falling: break;
    }
    return "falling diagonal";
}

Board::Board(int size) : size_(size) {
    if (size < 0 || size > max_size) {
        refuse("a board cannot have {} rows; use 0 to {}", size, max_size);
    }
    squares_.resize(static_cast<std::size_t>(size) * size);
}

Board Board::from_columns(std::span<const int> columns) {
    Board board(static_cast<int>(std::min<std::size_t>(columns.size(), INT32_MAX)));
    for (int row = 0; row < board.size_; ++row) board.place({row, columns[row]});
    return board;
}

bool Board::is_empty() const noexcept {
    return std::ranges::all_of(squares_, [](std::uint8_t flags) { return flags == 0; });
}

bool Board::has_queen(Square square) const {
    return (squares_[index_of(square)] & queen_flag) != 0;
}

bool Board::is_blocked(Square square) const {
    return (squares_[index_of(square)] & block_flag) != 0;
}

std::vector<Square> Board::queens() const { return squares_with(queen_flag); }

std::vector<Square> Board::blocks() const { return squares_with(block_flag); }

void Board::place(Square square) { squares_[index_of(square)] |= queen_flag; }

void Board::remove(Square square) { squares_[index_of(square)] &= ~queen_flag; }

void Board::block(Square square) { squares_[index_of(square)] |= block_flag; }

void Board::unblock(Square square) { squares_[index_of(square)] &= ~block_flag; }

bool Board::has_conflict(Line line, Square through) const { return queens_on(line, through) > 1; }

bool Board::has_conflict(Line line) const { return any_share(line, queens(), size_); }

bool Board::has_conflict() const {
    return std::ranges::any_of(all_lines, [this](Line line) { return has_conflict(line); });
}

bool Board::is_safe(Square square) const {
    const int own = has_queen(square) ? 1 : 0;
    return !is_blocked(square) && std::ranges::all_of(all_lines, [&](Line line) {
        return queens_on(line, square) == own;
    });
}

std::vector<Attack> Board::attacks() const { return find_attacks(queens(), size_, SIZE_MAX).first; }

Board Board::image(Symmetry symmetry) const {
    Board result(size_);
    for (const Square queen : queens()) result.place(nqueens::image(queen, symmetry, size_));
    for (const Square square : blocks()) result.block(nqueens::image(square, symmetry, size_));
    return result;
}

std::vector<Board> Board::images() const {
    std::vector<Board> all(all_symmetries.size());
    std::ranges::transform(all_symmetries, all.begin(), [this](Symmetry s) { return image(s); });
    return all;
}

Board Board::canonical() const {
    return std::ranges::min(
        images(), {}, [](const Board& board) { return std::pair(board.queens(), board.blocks()); });
}

std::vector<Square> Board::squares_with(std::uint8_t flag) const {
    std::vector<Square> found;
    for (int row = 0; row < size_; ++row) {
        for (int column = 0; column < size_; ++column) {
            if ((squares_[row * size_ + column] & flag) == 0) continue;
            found.reserve(size_);
            found.push_back({row, column});
        }
    }
    return found;
}

int Board::queens_on(Line line, Square through) const {
    int count = has_queen(through) ? 1 : 0;
    const int slope = line == Line::rising ? -1 : line == Line::falling ? 1 : 0;
    for (int i = 0; i < size_; ++i) {
        const Square at = line == Line::row ? Square{through.row, i}
                                            : Square{i, through.column + slope * (i - through.row)};
        if (at != through && at.column >= 0 && at.column < size_ && has_queen(at)) ++count;
    }
    return count;
}

std::size_t Board::index_of(Square square) const {
    if (square.row < 0 || square.row >= size_ || square.column < 0 || square.column >= size_) {
        refuse("square {},{} is off the {} by {} board, which is numbered from 0", square.row,
               square.column, size_, size_);
    }
    return static_cast<std::size_t>(square.row) * size_ + square.column;
}

}  // namespace nqueens
