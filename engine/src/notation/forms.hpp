#pragma once

// What reading and writing share.

#include <string>

#include "nqueens/notation.hpp"

namespace nqueens::notation {

inline constexpr int max_algebraic_size = 26;

inline void require_base(int base) {
    if (base == 0 || base == 1) return;
    throw Error(ErrorCode::bad_input,
                "cannot number from " + std::to_string(base) + "; use 0 or 1");
}

/// The start of `text`, printable and in quotes, for a message.
[[nodiscard]] std::string quote(std::string_view text);

}  // namespace nqueens::notation
