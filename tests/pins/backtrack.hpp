#pragma once

#include "methods/backtrack/backtrack_executor.hpp"
#include "pins/plans.hpp"

namespace nqueens::test {

/// A unit is its second row's queen, its columns of row 2, and its weighted edge placements.
[[nodiscard]] inline PlanPin pin_of_backtrack_1(const OpenSquares& open) {
    const backtrack::Numbering plan(open, true, {});
    return pin_of(plan.prefixes().size() * plan.slices, 4001, [&](Unit unit) -> std::uint64_t {
        if (open.size() < 4) return 0;
        const auto slice = plan.slice_of(unit);
        std::uint64_t hash = hash_of({static_cast<std::uint64_t>(slice.prefix.second),
                                      slice.third_row & low_bits(std::ssize(open))});
        for (std::size_t i = 0; i < slice.orbits(); ++i) {
            const auto [edges, size] = slice.orbit(i);
            hash += hash_of({edges.top, edges.bottom, edges.left, edges.right, size});
        }
        return hash;
    });
}

}  // namespace nqueens::test
