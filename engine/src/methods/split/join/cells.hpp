#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "methods/split/frozen/colours.hpp"

namespace nqueens::split {

/// Nearly every cell fits 16 bits. Where a join finds one that does not, it is redone in 64, which
/// hold the 12! * 12! placements that the fullest cell could have.
using NarrowCell = std::uint16_t;
using WideCell = std::uint64_t;

enum class Joined { counted, all_zero, overflowed };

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

/// Which cells of the two colours' matrices multiply: for each of `rows` and each of `columns`, the
/// cell at those places in the dark matrix with the one at those places in the light.
struct Lookups {
    struct Row {
        By<Colour, std::uint32_t> places;
        int weight;  ///< 1 or 2.
    };

    std::vector<Row> rows;
    /// Those that weigh 1, 2, 4 and 8.
    std::array<std::vector<By<Colour, std::uint32_t>>, 4> columns;
    By<Colour, std::size_t> strides;  ///< Multiples of `cell_block`.
};

}  // namespace nqueens::split
