#pragma once

#include <array>
#include <cstdint>

namespace nqueens {

/// For each set of dropped lanes out of eight, the other lanes in order.
alignas(32) inline constexpr auto kept_lanes = [] {
    std::array<std::array<std::uint32_t, 8>, 256> orders{};
    for (std::uint32_t dropped = 0; dropped < 256; ++dropped) {
        for (std::uint32_t lane = 0, at = 0; lane < 8; ++lane) {
            if ((dropped >> lane & 1) == 0) orders[dropped][at++] = lane;
        }
    }
    return orders;
}();

}  // namespace nqueens
