#pragma once

// The join for a colour with so many peaceful pairs that finding them one by one is too slow. Each
// byte lane of a vector holds eight placements of one column set, so a byte's population count
// adds to a cell, and a vector counts for dozens of cells with no branch.

#include <cstdint>
#include <vector>

#include "split/lists.hpp"

namespace nqueens::split {

/// The placements of one row set, bit-sliced. Column sets take their positions fullest first, as a
/// group of lanes needs as many layers as its fullest. A group is half a vector wide.
struct LaneTable {
    LaneTable(const Lists& lists, std::size_t lanes);

    [[nodiscard]] std::size_t vectors() const noexcept { return first_position.size() / 2; }

    [[nodiscard]] std::size_t bytes() const noexcept {
        return bytes_of(slices) + bytes_of(first_position) + bytes_of(set_at);
    }

    /// For each vector, each rising and then each falling diagonal, and each lane: a bit for each
    /// placement that leaves the diagonal free. One half is the even lanes and the other the odd,
    /// as that is how bytes widen to cells most cheaply.
    std::vector<std::uint8_t> slices;
    std::vector<std::uint16_t> first_position;  ///< By half of a vector.
    std::vector<std::uint16_t> set_at;          ///< By position.
    std::size_t fullest = 0;                    ///< The most placements of a column set.
};

/// The placements of one row set. A kernel tabulates what survives each way of filling two rows, so
/// a probe is an entry of that tabulation for each pair of its rows.
struct LaneProbes {
    static constexpr int most_queens = 6;
    /// This many bytes of eight bits add up within a byte.
    static constexpr std::size_t longest_run = 31;

    /// An index times eight, which a load does for nothing, is then an entry of 128 bytes.
    static constexpr int entry_scale = 16;

    /// Probes of one column set.
    struct Run {
        std::uint32_t first_entry;
        std::uint16_t column_set;
        std::uint16_t probes;
    };

    LaneProbes(const Lists& lists, int row_set);

    Lines rows;
    /// Each is `entry_scale` times `(pair * width + lower column) * width + upper column`.
    /// A row with no partner has lower column 0.
    std::vector<std::uint16_t> entries;
    std::vector<Run> runs;    ///< In order of length, which makes the loop over each predictable.
    std::size_t fullest = 0;  ///< The most placements of a column set.
};

/// The probes of each of several row sets.
struct LaneTile {
    explicit LaneTile(const Lists& lists);

    [[nodiscard]] std::size_t bytes() const noexcept;

    std::vector<LaneProbes> of_row_set;
};

}  // namespace nqueens::split
