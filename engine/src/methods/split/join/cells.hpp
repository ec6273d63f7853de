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

/// One colour's counts: a row for each column set of its table, with a cell for each of its probes.
template <class Cell>
struct CellRows {
    Cell* cells;
    std::size_t stride;

    [[nodiscard]] Cell* row(std::size_t index) const noexcept { return cells + index * stride; }
};

/// The rows, and the cells of a row, are padded to a multiple of this.
inline constexpr std::size_t cell_block = 8;

[[nodiscard]] constexpr std::size_t round_up(std::size_t value, std::size_t step) noexcept {
    return (value + step - 1) / step * step;
}

/// What each pair of cells of one row set weighs. The dark table runs over even column sets and the
/// light one over odd, so one matrix is the other transposed. Padding has no weight.
struct DotWeights {
    std::size_t even_sets;
    /// The weights of the even sets, at most 4 each.
    std::span<const std::uint16_t* const> of_odd_set;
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
