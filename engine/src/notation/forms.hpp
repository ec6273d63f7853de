#pragma once

// What the writers need of each form.

#include <string>

#include "nqueens/notation.hpp"

namespace nqueens::notation {

inline constexpr int max_algebraic_size = 26;

inline void require_base(int base) {
    if (base == 0 || base == 1) return;
    throw Error(ErrorCode::bad_input,
                "cannot number from " + std::to_string(base) + "; use 0 or 1");
}

/// Each ends with a newline.
void append_grid(std::string& out, const Board& board);
void append_algebraic(std::string& out, const Board& board);
void append_fen(std::string& out, const Board& board);

}  // namespace nqueens::notation
