#pragma once

// A listing writes millions of boards with one queen in each row. These write such a board straight
// from its columns, many times faster than through a Board.

#include <array>
#include <charconv>
#include <cstring>
#include <span>
#include <string>

#include "nqueens/notation.hpp"

namespace nqueens::notation {

/// Room for the longest int and a separator.
inline constexpr std::size_t number_bytes = 12;

/// Writes a number and a separator, and gives the end. In a listing one digit or two is a toss-up,
/// so those come from a table, without a branch on which.
template <char separator>
[[nodiscard]] char* put_number(char* out, unsigned number) {
    // The text, and in the last byte its length.
    static constexpr auto short_numbers = [] {
        std::array<std::array<char, 4>, 100> texts{};
        for (int i = 0; i < 100; ++i) {
            const auto tens = static_cast<char>('0' + i / 10);
            const auto ones = static_cast<char>('0' + i % 10);
            texts[i] = i < 10 ? std::array<char, 4>{ones, separator, 0, 2}
                              : std::array<char, 4>{tens, ones, separator, 3};
        }
        return texts;
    }();
    if (number < short_numbers.size()) {
        std::memcpy(out, short_numbers[number].data(), 4);
        return out + short_numbers[number].back();
    }
    out = std::to_chars(out, out + number_bytes - 1, number).ptr;
    *out = separator;
    return out + 1;
}

/// Whether it is a board that a listing could give, and the notation is grid, FEN or algebraic.
[[nodiscard]] bool has_quick_text(std::span<const int> columns, Notation notation);
void append_quickly(std::string& out, std::span<const int> columns, Notation notation);

}  // namespace nqueens::notation
