#pragma once

// Quantities and squares as people say them.

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "nqueens/basics.hpp"
#include "nqueens/board.hpp"

namespace nqueens::app {

/// "41 ms", "2.50 s", "3 min 20 s", "5 h 10 min", "12.5 days".
[[nodiscard]] inline std::string describe_seconds(double seconds) {
    constexpr double day = 86400;
    constexpr double year = 365.25 * day;
    if (seconds < 0.01) return fmt::format("{:.2f} ms", seconds * 1000);
    if (seconds < 1) return fmt::format("{:.0f} ms", seconds * 1000);
    if (seconds < 10) return fmt::format("{:.2f} s", seconds);
    if (seconds < 60) return fmt::format("{:.1f} s", seconds);
    if (seconds >= 1e6 * year) return fmt::format("{:.0e} years", seconds / year);
    if (seconds >= 2 * year) return fmt::format("{:.1f} years", seconds / year);
    if (seconds >= 2 * day) return fmt::format("{:.1f} days", seconds / day);
    const long whole = std::lround(seconds);
    if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
    return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

/// "12.5%, about 3 min 20 s left".
[[nodiscard]] inline std::string describe_progress(const Progress& progress) {
    std::string share = fmt::format("{:.1f}%", 100 * progress.fraction);
    if (!progress.seconds_left) return share;
    return fmt::format("{}, about {} left", share, describe_seconds(*progress.seconds_left));
}

/// "512 MiB" or "1.5 GiB", rounded up.
[[nodiscard]] inline std::string describe_bytes(std::uint64_t bytes) {
    const double mebibytes = static_cast<double>(bytes) / 0x1p20;
    if (mebibytes <= 1024) return fmt::format("{:.0f} MiB", std::ceil(mebibytes));
    return fmt::format("{:.1f} GiB", std::ceil(mebibytes / 102.4) / 10);
}

/// "1 thread" or "2 threads".
[[nodiscard]] inline std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// The square as it is numbered from `base`.
[[nodiscard]] constexpr Square from_base(Square square, int base) {
    return {square.row + base, square.column + base};
}

}  // namespace nqueens::app
