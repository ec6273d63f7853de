#pragma once

#include <cstdint>

namespace nqueens::split {

/// A count keeps these defaults. Tests lower them, to reach on small boards the paths of large
/// ones.
struct Tuning {
    enum class Join { best, keyed, lanes };

    Join join = Join::best;
    /// A narrow cell that reaches this may have overflowed.
    std::uint64_t narrow_cell_limit = UINT16_MAX;
    /// A part's share of a table or of a tile's probes, and of its cells.
    double most_placements = 1e6;
    double most_cells = 4e6;
};

}  // namespace nqueens::split
