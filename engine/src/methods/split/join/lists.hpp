#pragma once

#include <functional>
#include <span>
#include <vector>

#include "methods/split/join/sub_board.hpp"

namespace nqueens::split {

/// What tables and probes are made from: the placements of one sub-board on each of some row sets
/// by some column sets.
struct Lists {
    const SubBoard& board;
    std::vector<Lines> row_sets;
    int column_sets;
    /// Valid until the next call with that row set. Throws Stopped.
    std::function<std::span<const Placement>(int row_set, int column_set)> placements;
};

template <class T>
[[nodiscard]] std::size_t bytes_of(const std::vector<T>& items) noexcept {
    return items.capacity() * sizeof(T);
}

}  // namespace nqueens::split
