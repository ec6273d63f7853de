#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace nqueens::app {

/// A time as people say it: "41 ms", "2.50 s", "3 min 20 s", "5 h 10 min", "12.5 days".
[[nodiscard]] std::string describe_seconds(double seconds);

/// "512 MiB" or "1.5 GiB", rounded up.
[[nodiscard]] std::string describe_bytes(std::uint64_t bytes);

/// "1 thread" or "2 threads".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace nqueens::app
