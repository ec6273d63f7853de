#pragma once

#include <tuple>
#include <vector>

#include "methods/split/tiles/table_source.hpp"

namespace nqueens::split {

/// Memory that a thread keeps from part to part, as fresh pages cost more than a short part.
struct Workspace {
    template <class Cell>
    using Matrices = By<Colour, std::vector<Cell>>;

    std::tuple<Matrices<NarrowCell>, Matrices<WideCell>> cells;
    std::vector<Candidates> candidates;
};

/// What summing a box needs to know of its split.
struct SplitContext {
    const Split& split;
    const Layout& layout;
    const TableSource& tables;
    const JoinKernel& kernel;
    std::uint64_t narrow_cell_limit;
};

/// Puts in the cache what `box_sum` will read.
void load_tables_of(const SplitContext& context, const Box& box, const std::stop_token& stop);

/// The weighted sum of a box's cells: both colours' joins, then a dot product for each row set.
[[nodiscard]] Total box_sum(const SplitContext& context, const Box& box, Workspace& workspace,
                            const std::stop_token& stop);

}  // namespace nqueens::split
