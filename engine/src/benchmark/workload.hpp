#pragma once

#include <array>
#include <string_view>

#include "nqueens/basics.hpp"

namespace nqueens::bench {

/// A count that the standard run repeats.
struct Load {
    Method method;
    std::string_view plan;
    int n;
    Method checked_by;  ///< Shares no search code with `method`.
};

/// Users keep scores under this name. Any change to the table below takes a new one.
inline constexpr std::string_view workload_name = "standard-1";

/// Each takes a few tenths of a second on one thread: long enough for its inner loops to dominate,
/// and short enough for a slow core to repeat it several times in a minute.
inline constexpr std::array<Load, 2> standard_loads{{
    {Method::backtrack, "backtrack-1", 17, Method::split},
    {Method::split, "split-2", 18, Method::backtrack},
}};

}  // namespace nqueens::bench
