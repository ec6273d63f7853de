#pragma once

#include "methods/split/join/workspace.hpp"
#include "methods/split/tiles/table_source.hpp"

namespace nqueens::split {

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
