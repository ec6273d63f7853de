#pragma once

#include "methods/split/rings/ring_matrix.hpp"

namespace nqueens::split {

/// What all the parts with this one's strips look their cells up by, from the cache.
std::shared_ptr<const Choices> column_choices(const RingPart& part, TableCache& cache);

/// The weighted sum of a part's cells. Throws CellOverflow.
template <class Cell>
[[nodiscard]] Total ring_sum(const RingPart& part, Joiner& joiner);

}  // namespace nqueens::split
