#pragma once

#include <functional>
#include <span>
#include <stop_token>
#include <vector>

#include "methods/split/join/colour_layout.hpp"

namespace nqueens::split {

/// What tables and probes are made from: the placements of one sub-board on each of some row sets
/// by some column sets.
struct Lists {
    const SubBoard& board;
    std::vector<Lines> row_sets;
    int column_sets;
    /// Valid until the next call with that row set. Throws Stopped.
    std::function<std::span<const Placement>(int row_set, int column_set)> placements;
    /// Empty, or by column set: whether a table has an *edge*, and whether probes need a table that
    /// has. A join leaves out the pairs where a need is not met.
    std::vector<bool> edges{};

    /// A *list* is one row set with one column set, numbered by column set and then row set.
    [[nodiscard]] std::size_t size() const noexcept { return row_sets.size() * column_sets; }
    [[nodiscard]] std::span<const Placement> at(std::size_t list) const {
        return placements(static_cast<int>(list % row_sets.size()),
                          static_cast<int>(list / row_sets.size()));
    }
    [[nodiscard]] bool edge_of(std::size_t list) const { return edges[list / row_sets.size()]; }
};

/// Which lists one side of a join has. The sets are its sub-board's own lines.
struct Scope {
    std::vector<Lines> rows, columns;
    std::vector<bool> edges{};  ///< As in Lists.
};

/// The sum-of-squares law leaves empty those lists whose lines are so central that no partner could
/// make up for them.
[[nodiscard]] Lists lists_of(const ColourLayout& colour, Role role, const Scope& scope,
                             const std::stop_token& stop);

/// Words that each have a *key*, a bit for each of some diagonals, as a kernel filters them.
struct KeyedWords {
    /// The widest kernel reads and writes this many at once, so both fields have as many more. What
    /// passes a filter there is kept with the rest.
    static constexpr std::size_t padding = 16;

    const std::uint32_t* keys = nullptr;
    const std::uint32_t* words = nullptr;
    std::size_t size = 0;
};

template <class T>
[[nodiscard]] std::size_t bytes_of(const std::vector<T>& items) noexcept {
    return items.capacity() * sizeof(T);
}

}  // namespace nqueens::split
