#pragma once

#include <optional>

#include "methods/split/join/keyed_join.hpp"
#include "methods/split/join/lane_join.hpp"
#include "nqueens/total.hpp"
#include "simd/kernel.hpp"

namespace nqueens::split {

/// Writes each column of `from`, `rows` long, along `to` from that column's offset.
template <class Cell>
void plain_transpose(CellRows<Cell> from, std::size_t rows, std::span<const std::uint32_t> offsets,
                     Cell* to) {
    for (std::size_t column = 0; column < offsets.size(); ++column) {
        for (std::size_t row = 0; row < rows; ++row)
            to[offsets[column] + row] = from.row(row)[column];
    }
}

/// The inner loops of the colour split, for one instruction set.
class JoinKernel {
  public:
    virtual ~JoinKernel() = default;

    /// Copies the chunks whose keys have none of `diagonals`. `to` has room for all.
    virtual void keep_avoiding(const Chunks& from, std::uint32_t diagonals, Chunks& to) const = 0;

    /// Adds one to the cell of each peaceful pair of a probe and a placement of `chunks`. Gives the
    /// OR of the counts, before any wrapped.
    [[nodiscard]] virtual std::uint64_t match(const KeyedTable& table, const Chunks& chunks,
                                              const ProbeGroup& probes,
                                              const CellMap<NarrowCell>& map) const = 0;
    [[nodiscard]] virtual std::uint64_t match(const KeyedTable& table, const Chunks& chunks,
                                              const ProbeGroup& probes,
                                              const CellMap<WideCell>& map) const = 0;

    /// The byte lanes of a LaneTable, or 0 for a kernel that has no lane join.
    [[nodiscard]] virtual std::size_t lanes() const { return 0; }

    /// Adds the peaceful pairs of `runs` to their cells, where a count too large stays at the
    /// greatest value. `board` is the probes'.
    virtual void count_lanes(const LaneTable& /*table*/, const SubBoard& /*board*/,
                             const LaneProbes& /*probes*/,
                             std::span<const LaneProbes::Run> /*runs*/,
                             CellRows<NarrowCell> /*cells*/) const {}

    /// The same as `exact_dot`, faster, or nothing if a cell is too large for the fast way.
    [[nodiscard]] virtual std::optional<Total> small_dot(CellRows<NarrowCell> /*dark*/,
                                                         CellRows<NarrowCell> /*light*/,
                                                         const Pairing& /*pairing*/) const {
        return std::nullopt;
    }

    /// As `plain_transpose`, with both sizes multiples of `cell_block`. A kernel with the lane join
    /// can add to the cells instead, as `count_lanes` does.
    virtual void transpose(CellRows<NarrowCell> from, std::size_t rows,
                           std::span<const std::uint32_t> offsets, NarrowCell* to,
                           bool /*adds*/) const {
        plain_transpose(from, rows, offsets, to);
    }

    /// The weighted sum of the products, or nothing if a cell is too large for the fast way.
    [[nodiscard]] virtual std::optional<Total> small_sum(By<Colour, const NarrowCell*> /*matrices*/,
                                                         const Lookups& /*lookups*/,
                                                         std::vector<NarrowCell>& /*spare*/) const {
        return std::nullopt;
    }
};

/// The weighted sum of the products of the two colours' cells.
template <class Cell>
[[nodiscard]] Total exact_dot(CellRows<Cell> dark_cells, CellRows<Cell> light_cells,
                              const Pairing& pairing) {
    Total sum = 0;
    for (std::size_t j = 0; j < pairing.odd_set_at.size(); ++j) {
        const Cell* const dark_row = dark_cells.row(pairing.odd_set_at[j]);
        for (std::size_t i = 0; i < pairing.even_set_at.size(); ++i) {
            const std::uint64_t weighted = std::uint64_t{dark_row[i]} * pairing.weights[j][i];
            sum += Total{weighted} * light_cells.row(pairing.even_set_at[i])[j];
        }
    }
    return sum;
}

/// Plain loops over pairs: the reference, and the fallback where no vector kernel runs.
[[nodiscard]] const JoinKernel& scalar_join_kernel();

[[nodiscard]] const JoinKernel& join_kernel_for(Kernel kernel);

/// Whether a vector kernel's joins count what the scalar one does, in every one of their loops.
[[nodiscard]] bool joins_agree(const JoinKernel& kernel);

}  // namespace nqueens::split
