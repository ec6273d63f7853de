#include "nqueens/board.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "nqueens/error.hpp"

namespace nqueens {
namespace {

constexpr std::uint8_t queen_flag = 1;
constexpr std::uint8_t block_flag = 2;

}  // namespace

Board::Board(int size) : size_(size) {
    if (size < 0 || size > max_size) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("a board cannot have {} rows; use 0 to {}", size, max_size));
    }
    squares_.resize(static_cast<std::size_t>(size) * size);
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

void Board::place(Square square) { squares_[index_of(square)] |= queen_flag; }

void Board::block(Square square) { squares_[index_of(square)] |= block_flag; }

std::size_t Board::index_of(Square square) const {
    if (square.row < 0 || square.row >= size_ || square.column < 0 || square.column >= size_) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("square {},{} is off the {} by {} board, which is numbered from 0",
                                square.row, square.column, size_, size_));
    }
    return static_cast<std::size_t>(square.row) * size_ + square.column;
}

}  // namespace nqueens
