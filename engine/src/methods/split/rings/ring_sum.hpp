#pragma once

#include "methods/split/join/unit_cells.hpp"
#include "methods/split/rings/ring_matrix.hpp"

namespace nqueens::split {

/// What all the parts with this one's strips look their cells up by, from the cache.
std::shared_ptr<const Choices> column_choices(const RingPart& part, TableCache& cache);

/// The weighted sum of a part's cells. Throws CellOverflow.
template <class Cell>
[[nodiscard]] Total ring_sum(const RingPart& part, Joiner& joiner);

/// Adds a part's cells to those of its unit. Throws CellOverflow.
template <class Cell>
void gather_ring(const RingPart& part, Joiner& joiner, UnitCells<Cell>& unit);

}  // namespace nqueens::split
