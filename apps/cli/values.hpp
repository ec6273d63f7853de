#pragma once

// Strict readers of option values. Each throws Error, saying what it wanted; none clamps.

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "nqueens/error.hpp"

namespace nqueens::app {

/// Ends the command as bad usage.
template <typename... Parts>
[[noreturn]] void refuse(fmt::format_string<Parts...> message, Parts&&... parts) {
    throw Error(ErrorCode::bad_input, fmt::format(message, std::forward<Parts>(parts)...));
}

/// Decimal digits, so that 08 is 8 and 010 is 10.
[[nodiscard]] std::uint64_t parse_number(std::string_view text, std::uint64_t least,
                                         std::uint64_t most);
[[nodiscard]] int parse_int(std::string_view text, int least, int most);
[[nodiscard]] double parse_ratio(std::string_view text);

/// Anything but the empty text, or the next option, which is what an unset shell variable gives.
[[nodiscard]] std::string parse_name(std::string_view text);

/// The pieces between separators, empty ones included.
[[nodiscard]] std::vector<std::string> split_at(char separator, std::string_view text);

/// `text` with every `from` replaced.
[[nodiscard]] std::string replaced(const std::string& text, char from, const char* to);

/// The sizes that "N" or "A..B" stands for, from 0 to `most`.
[[nodiscard]] std::vector<int> parse_sizes(std::string_view text, int most);

/// "90s", "1.5h", "250ms" or "1h30m", or Slurm's "1:30:00" or "2-00:00:00". A bare number is
/// seconds.
[[nodiscard]] double parse_seconds(std::string_view text);

/// "512M", "4G" or "1.5GiB", in powers of 1024. A bare number is bytes.
[[nodiscard]] std::uint64_t parse_bytes(std::string_view text);

}  // namespace nqueens::app
