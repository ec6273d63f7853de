#pragma once

#include <algorithm>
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

    /// Copies the words whose keys have none of `diagonals`. `to` has room for all.
    virtual KeyedWords keep_avoiding(KeyedWords from, std::uint32_t diagonals,
                                     KeptWords& to) const = 0;

    /// Adds one to the cell of each peaceful pair of a probe and a placement of `chunks`. Gives the
    /// OR of the counts, before any wrapped.
    [[nodiscard]] virtual std::uint64_t match(const KeyedTable& table, KeyedWords chunks,
                                              const ProbeGroup& probes,
                                              const CellMap<NarrowCell>& map) const = 0;
    [[nodiscard]] virtual std::uint64_t match(const KeyedTable& table, KeyedWords chunks,
                                              const ProbeGroup& probes,
                                              const CellMap<WideCell>& map) const = 0;

    /// The byte lanes of a LaneTable, or 0 for a kernel that has no lane join.
    [[nodiscard]] virtual std::size_t lanes() const { return 0; }

    /// Writes the slices of a LaneTable, from eight placements for each of its lanes.
    virtual void slice(std::span<const Diagonals> /*slots*/, int /*board_size*/,
                       std::uint8_t* /*slices*/) const {}

    /// Adds the peaceful pairs to their cells, where a count too large stays at the greatest value.
    virtual void count_lanes(const LaneScan& /*scan*/) const {}

    /// The same as `exact_dot`, faster, or nothing if a cell is too large for the fast way.
    [[nodiscard]] virtual std::optional<Total> small_dot(By<Colour, CellRows<NarrowCell>> /*cells*/,
                                                         const DotWeights& /*weights*/) const {
        return std::nullopt;
    }

    /// The weighted sum of the products, or nothing if a cell is too large for the fast way.
    [[nodiscard]] virtual std::optional<Total> small_sum(By<Colour, const NarrowCell*> /*matrices*/,
                                                         const Lookups& /*lookups*/,
                                                         std::vector<NarrowCell>& /*spare*/) const {
        return std::nullopt;
    }
};

/// The weighted sum of the products of the two colours' cells, or nothing if a cell reaches
/// `limit`.
template <class Cell>
[[nodiscard]] std::optional<Total> exact_dot(By<Colour, CellRows<Cell>> cells,
                                             const DotWeights& weights, std::uint64_t limit) {
    Total sum = 0;
    for (std::size_t j = 0; j < weights.of_odd_set.size(); ++j) {
        for (std::size_t i = 0; i < weights.even_sets; ++i) {
            const std::uint64_t one = cells[dark].row(i)[j], another = cells[light].row(j)[i];
            if (std::max(one, another) >= limit) return std::nullopt;
            sum += Total{one * weights.of_odd_set[j][i]} * another;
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
