#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "methods/split/frozen/colours.hpp"

namespace nqueens::split {

/// Nearly every cell fits 16 bits. Where one does not, its part is redone in 64, which hold the
/// 12! * 12! placements that the fullest cell could have.
using NarrowCell = std::uint16_t;
using WideCell = std::uint64_t;

/// Thrown where a narrow cell may not have held its count.
struct CellOverflow {};

/// Room for `count` cells, from the start of a cache line, and for a line more. They hold whatever
/// they held.
template <class Cell>
[[nodiscard]] Cell* room_for(std::size_t count, std::vector<Cell>& storage) {
    constexpr std::size_t line = 64;
    if (storage.size() < count + line) {
        storage = std::vector<Cell>();
        storage.resize(count + line);
    }
    return storage.data() + -reinterpret_cast<std::uintptr_t>(storage.data()) % line / sizeof(Cell);
}

/// Places among a colour's cells.
using Offsets = std::vector<std::uint32_t>;

/// The place of each list, which is that of its row set plus that of its column set.
[[nodiscard]] inline Offsets list_offsets(const Offsets& of_rows, const Offsets& of_columns) {
    Offsets offsets(of_rows.size() * of_columns.size());
    for (auto next = offsets.begin(); const std::uint32_t column : of_columns) {
        for (const std::uint32_t row : of_rows) *next++ = row + column;
    }
    return offsets;
}

/// The first `count` multiples of `step`, from 0.
[[nodiscard]] inline Offsets multiples(std::size_t count, std::size_t step) {
    Offsets all(count);
    for (std::size_t i = 0; i < count; ++i) all[i] = i * step;
    return all;
}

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
