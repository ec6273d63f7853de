#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace nqueens {

/// A number of solutions. Q(29) is above 2^64, and even 32! is below 2^128.
__extension__ using Total = unsigned __int128;

/// `total` in decimal.
[[nodiscard]] std::string to_string(Total total);

/// Reads decimal digits and nothing else. Gives nothing for other text, or from 2^128 up.
[[nodiscard]] std::optional<Total> parse_total(std::string_view text) noexcept;

}  // namespace nqueens
