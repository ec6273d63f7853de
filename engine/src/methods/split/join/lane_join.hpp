#pragma once

// A *join* takes two lists of placements, the *table* and the *probes*, and counts the pairs that
// share no diagonal. This one never looks at a single pair. ANDing the vectors of a probe's
// diagonals leaves the bits of its peaceful partners, so the number of bits in a lane adds to one
// cell, and a vector counts for dozens of cells with no branch. Each block of the table meets only
// the probes that avoid its key.

#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "methods/split/join/cells.hpp"
#include "methods/split/join/lane_table.hpp"

namespace nqueens::split {

class FilterStack;

/// The placements of some row sets, each as a word with a byte for each two rows, from the top: the
/// lower queen's column times the board's width, plus the upper one's. A last row with no partner
/// is an upper one.
struct LaneProbes {
    static constexpr Role role = Role::probes;
    static constexpr int most_queens = 8;
    /// Stands after the probes of each column set, with a key of no diagonals.
    static constexpr std::uint32_t end_of_set = UINT32_MAX;

    explicit LaneProbes(const Lists& lists);

    [[nodiscard]] std::size_t bytes() const noexcept {
        return bytes_of(keys) + bytes_of(words) + bytes_of(first);
    }

    SubBoard board;
    std::vector<Lines> row_sets;
    /// Those that need no edge come first, in reverse. So the sets that a box has, which are the
    /// first few of each kind, lie together.
    std::size_t column_sets, unbound_sets;
    std::vector<std::uint32_t> keys, words;
    std::vector<std::uint32_t> first{0};  ///< By row set, then column set.
};

/// What a kernel counts at once: a block of the table, with those probes of one row set that avoid
/// its key.
struct LaneScan {
    /// Cells are added to in steps of this many. So a row needs that much room after it, where the
    /// values stay as they were.
    static constexpr std::size_t step = 16;

    const std::uint8_t* slices;
    std::size_t vectors;
    Diagonals key;

    const SubBoard& board;
    Lines rows;
    const std::uint32_t* probes;
    std::size_t sets;

    NarrowCell* cells;
    const std::uint32_t* row_of_lane;  ///< Places in `cells`. A row has a cell for each set.
};

class LaneJoin {
  public:
    /// Takes the first `sets` of the probes' column sets, of which `unbound` need no edge. Each
    /// list of the table has a row of cells at its offset, with those it meets in the probes' own
    /// order.
    LaneJoin(std::shared_ptr<const LaneTable> table, std::shared_ptr<const LaneProbes> probes,
             const JoinKernel& kernel, std::span<const std::uint32_t> of_table_list,
             std::size_t sets, std::size_t unbound);

    /// Adds the peaceful pairs of one row set of the probes to their cells. A count too large for
    /// its cell stays at the greatest value.
    void add(std::size_t row_set, NarrowCell* cells, FilterStack& filters,
             const std::stop_token& stop) const;

  private:
    std::shared_ptr<const LaneTable> table_;
    std::shared_ptr<const LaneProbes> probes_;
    const JoinKernel& kernel_;
    std::vector<std::uint32_t> row_of_lane_;
    std::array<std::size_t, 2> sets_;  ///< That each tree of the table meets.
};

}  // namespace nqueens::split
