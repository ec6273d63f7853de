#pragma once

#include <array>
#include <cstddef>

namespace nqueens::split {

/// Of the number of a row or a column.
enum class Parity { even, odd };
/// A square is dark where its row and its column have the same parity.
enum class Colour { dark, light };
using enum Parity;
using enum Colour;

[[nodiscard]] constexpr Parity other(Parity parity) noexcept { return parity == even ? odd : even; }
[[nodiscard]] constexpr Colour other(Colour colour) noexcept {
    return colour == dark ? light : dark;
}

/// The number of the first row or column of a parity.
[[nodiscard]] constexpr int first_line(Parity parity) noexcept { return parity == even ? 0 : 1; }

/// One value for each parity, or for each colour.
template <class Key, class Value>
struct By {
    std::array<Value, 2> values{};

    constexpr Value& operator[](Key key) { return values[static_cast<std::size_t>(key)]; }
    constexpr const Value& operator[](Key key) const {
        return values[static_cast<std::size_t>(key)];
    }
    friend auto operator<=>(const By&, const By&) = default;
};

}  // namespace nqueens::split
