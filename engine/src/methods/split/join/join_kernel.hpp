#pragma once

#include <tuple>

#include "methods/split/join/keyed_join.hpp"
#include "methods/split/join/lane_join.hpp"
#include "nqueens/total.hpp"
#include "simd/kernel.hpp"

namespace nqueens::split {

/// The inner loops that depend on the width of a cell.
template <class Cell>
struct CellLoops {
    /// Adds one to the cell of each peaceful pair of a probe and a placement of `chunks`. Gives the
    /// OR of the counts, before any wrapped.
    std::uint64_t (*match)(const KeyedTable& table, KeyedWords chunks, const ProbeGroup& probes,
                           const CellMap<Cell>& map);
    /// These two give the weighted sum of the products of the two colours' cells. They throw
    /// CellOverflow if a cell reaches `limit`.
    Total (*dot)(By<Colour, CellRows<Cell>> cells, const DotWeights& weights, std::uint64_t limit);
    Total (*sum)(By<Colour, const Cell*> matrices, const Lookups& lookups, std::uint64_t limit,
                 std::vector<NarrowCell>& spare);
};

/// The inner loops of the colour split, for one instruction set.
struct JoinKernel {
    /// Copies the keys that have none of `diagonals`, and their words `room` further on. Gives how
    /// many they are.
    std::size_t (*keep_avoiding)(KeyedWords from, std::uint32_t diagonals, std::uint32_t* to,
                                 std::size_t room);
    std::tuple<CellLoops<NarrowCell>, CellLoops<WideCell>> loops;

    /// The byte lanes of a LaneTable, or 0 for a kernel that has no lane join.
    std::size_t lanes = 0;
    /// Writes the slices of a LaneTable, from eight placements for each of its lanes.
    void (*slice)(std::span<const Diagonals> slots, int board_size, std::uint8_t* slices) = nullptr;
    /// Adds the peaceful pairs to their cells, where a count too large stays at the greatest value.
    void (*count_lanes)(const LaneScan& scan) = nullptr;

    template <class Cell>
    [[nodiscard]] const CellLoops<Cell>& on() const noexcept {
        return std::get<CellLoops<Cell>>(loops);
    }
};

/// Plain loops over pairs: the reference, and the fallback where no vector kernel runs.
extern const JoinKernel scalar_join_kernel;

[[nodiscard]] const JoinKernel& join_kernel_for(Kernel kernel);

/// Whether a vector kernel's joins count what the scalar one does, in every one of their loops.
[[nodiscard]] bool joins_agree(const JoinKernel& kernel);

}  // namespace nqueens::split
