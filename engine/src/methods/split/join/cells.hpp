#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace nqueens::split {

/// Nearly every cell fits 16 bits. Where a join finds one that does not, it is redone in 64, which
/// hold the 12! * 12! placements that the fullest cell could have.
using NarrowCell = std::uint16_t;
using WideCell = std::uint64_t;

/// One colour's counts: a row for each column set of its probes, and in the row a *position* for
/// each column set of its table.
template <class Cell>
struct CellRows {
    Cell* cells;
    std::size_t stride;

    [[nodiscard]] Cell* row(std::size_t index) const noexcept { return cells + index * stride; }
};

/// Rows and positions are padded to a multiple of this.
inline constexpr std::size_t cell_block = 8;

[[nodiscard]] constexpr std::size_t round_up(std::size_t value, std::size_t step) noexcept {
    return (value + step - 1) / step * step;
}

/// How the two colours' cells of one row set pair up, and what each pair weighs. The dark table
/// runs over even column sets and the light one over odd, so one matrix is the other transposed.
/// Padding has position 0's set and no weight.
struct Pairing {
    std::span<const std::uint16_t> even_set_at;  ///< By dark position: a light row.
    std::span<const std::uint16_t> odd_set_at;   ///< By light position: a dark row.
    /// By light position: the weights of the dark positions, at most 4 each.
    std::span<const std::uint16_t* const> weights;
};

}  // namespace nqueens::split
