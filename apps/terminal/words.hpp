#pragma once

// Quantities and squares as people say them.

#include <cstdint>
#include <string>
#include <string_view>

#include "nqueens/basics.hpp"
#include "nqueens/board.hpp"

namespace nqueens::app {

/// "41 ms", "2.50 s", "3 min 20 s", "5 h 10 min", "12.5 days".
[[nodiscard]] std::string describe_seconds(double seconds);

/// "12.5%, about 3 min 20 s left".
[[nodiscard]] std::string describe_progress(const Progress& progress);

/// "512 MiB" or "1.5 GiB", rounded up.
[[nodiscard]] std::string describe_bytes(std::uint64_t bytes);

/// "1 thread" or "2 threads".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

/// The square as it is numbered from `base`.
[[nodiscard]] constexpr Square from_base(Square square, int base) {
    return {square.row + base, square.column + base};
}

}  // namespace nqueens::app
