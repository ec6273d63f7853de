#pragma once

#include <optional>

#include "methods/split/join/keyed_join.hpp"
#include "methods/split/join/lane_join.hpp"
#include "nqueens/total.hpp"
#include "simd/kernel.hpp"

namespace nqueens::split {

/// The inner loops of the colour split, for one instruction set.
class JoinKernel {
  public:
    virtual ~JoinKernel() = default;

    /// Copies the candidates that leave `diagonal` free. `to` has room for all.
    virtual void keep_avoiding(const Candidates& from, int diagonal, Candidates& to) const = 0;

    /// Adds one to the cell of each peaceful pair. Gives the OR of the counts, before any wrapped.
    [[nodiscard]] virtual std::uint64_t match(const Candidates& table, const ProbeGroup& probes,
                                              CellRows<NarrowCell> cells) const = 0;
    [[nodiscard]] virtual std::uint64_t match(const Candidates& table, const ProbeGroup& probes,
                                              CellRows<WideCell> cells) const = 0;

    /// The byte lanes of a LaneTable, or 0 for a kernel that has no lane join.
    [[nodiscard]] virtual std::size_t lanes() const { return 0; }

    /// Adds the peaceful pairs of `runs` to their cells, which the caller has shown to be large
    /// enough. `board` is the probes'.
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
