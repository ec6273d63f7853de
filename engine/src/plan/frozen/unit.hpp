#pragma once

// Frozen: ledgers number their units so, and signatures are compared between releases.

#include <cstdint>

#include "nqueens/total.hpp"

namespace nqueens {

/// A unit's number in its plan.
using Unit = std::uint64_t;

/// Spreads every bit of `x` over the result: the finaliser of the SplitMix64 generator.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t x) noexcept {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

/// What a unit adds, modulo 2^64, to a count's signature. A sum does not depend on the order.
[[nodiscard]] constexpr std::uint64_t signature_of(Unit unit, Total value) noexcept {
    const auto low = static_cast<std::uint64_t>(value);
    const auto high = static_cast<std::uint64_t>(value >> 64);
    return scramble(scramble(scramble(unit + 1) ^ high) ^ low);
}

}  // namespace nqueens
