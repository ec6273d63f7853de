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

/// The same for lanes of 16 bits, each as the numbers of its two bytes.
alignas(16) inline constexpr auto kept_byte_pairs = [] {
    std::array<std::array<std::uint16_t, 8>, 256> orders{};
    for (std::size_t i = 0; i < orders.size() * 8; ++i) {
        orders[i / 8][i % 8] = 0x0100 + 0x0202 * kept_lanes[i / 8][i % 8];
    }
    return orders;
}();

}  // namespace nqueens
