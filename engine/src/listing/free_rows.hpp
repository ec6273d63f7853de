#pragma once

#include <array>
#include <cstdint>
#include <stop_token>
#include <vector>

#include "simd/kernel.hpp"

namespace nqueens::listing {

/// All that a vector kernel sees of a board: the rows that still have a choice, from the top down,
/// and the columns that they share, which are as many.
struct FreeRows {
    static constexpr int widest_board = 32;
    /// A column's rank is its place among the free columns.
    static constexpr int rank_bits = 4;
    static constexpr int most = 1 << rank_bits;

    int count = 0;
    std::array<int, most> row{};
    std::array<std::uint32_t, most> open{};
    std::uint32_t columns = 0;
    std::array<std::uint8_t, widest_board> rank_of_column{};
};

/// A way to fill the free rows: their columns' ranks as the digits of a number, the last row's
/// lowest. So fillings compare as their solutions do.
using Filling = std::uint64_t;

/// Finds every filling, in no order, of one row or more that each have a square. Throws Stopped.
using FindFillings = std::vector<Filling> (*)(const FreeRows&, const std::stop_token&);

/// Null for the scalar kernel.
[[nodiscard]] FindFillings find_fillings_for(Kernel kernel);

}  // namespace nqueens::listing
