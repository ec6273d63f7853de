#pragma once

// Strict readers of option values. Each throws Error, saying what it wanted; none clamps.

#include <cstdint>
#include <string>
#include <string_view>

#include "nqueens/error.hpp"

namespace nqueens::app {

[[noreturn]] inline void refuse(const std::string& message) {
    throw Error(ErrorCode::bad_input, message);
}

/// Decimal digits, so that 08 is 8 and 010 is 10.
[[nodiscard]] std::uint64_t parse_number(std::string_view text, std::uint64_t least,
                                         std::uint64_t most);
[[nodiscard]] int parse_int(std::string_view text, int least, int most);

struct SizeRange {
    int first = 0;
    int last = 0;
};

/// "N" or "A..B", from 0 to `most`.
[[nodiscard]] SizeRange parse_size_range(std::string_view text, int most);

/// "90s", "1.5h", "10m", "2d" or "250ms". A bare number is seconds.
[[nodiscard]] double parse_seconds(std::string_view text);

/// "512M", "4G" or "1.5GiB", in powers of 1024. A bare number is bytes.
[[nodiscard]] std::uint64_t parse_bytes(std::string_view text);

}  // namespace nqueens::app
