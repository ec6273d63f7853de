#pragma once

// Amounts as people write them. Each function throws Error, saying what it wanted; none clamps.

#include <cstdint>
#include <optional>
#include <string_view>

namespace nqueens {

/// Decimal digits, so that 08 is 8 and 010 is 10.
[[nodiscard]] std::uint64_t parse_number(std::string_view text, std::uint64_t least,
                                         std::uint64_t most);

/// A decimal above zero, such as "0.9".
[[nodiscard]] double parse_ratio(std::string_view text);

/// "90s", "1.5h", "250ms" or "1h30m", or Slurm's "1:30:00" or "2-00:00:00". A bare number is
/// seconds.
[[nodiscard]] double parse_seconds(std::string_view text);

/// "512M", "4G" or "1.5GiB", in powers of 1024. A bare number is bytes.
[[nodiscard]] std::uint64_t parse_bytes(std::string_view text);

/// `given`, or else NQUEENS_THREADS, or else nothing. No other function reads that variable.
[[nodiscard]] std::optional<int> threads_or_environment(std::optional<int> given);

}  // namespace nqueens
