#pragma once

#include <array>
#include <stop_token>

#include "methods/backtrack/frozen/position.hpp"
#include "simd/kernel.hpp"

namespace nqueens::backtrack {

/// All that a kernel sees of a board: the rows still to fill, in order. Prefixes, edge queens,
/// given queens and blocks all reduce to this. No more columns are allowed than there are rows.
struct OpenRows {
    int count = 0;
    std::array<Mask, max_count_size> allowed{};
    std::array<int, max_count_size> gap{};  ///< The distance to the next open row, below 32.
};

[[nodiscard]] OpenRows open_rows(const Position& position) noexcept;

/// Counts the ways to fill the rows. Throws Stopped soon after a stop is requested.
using Search = Total (*)(const OpenRows&, const std::stop_token&);

/// Plain recursion: the reference, and the fallback where no vector kernel runs.
[[nodiscard]] Total scalar_search(const OpenRows& rows, const std::stop_token& stop);

[[nodiscard]] Search search_for(Kernel kernel);

}  // namespace nqueens::backtrack
