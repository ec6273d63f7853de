#pragma once

// A join counts the pairs from two lists of placements, the *table* and the *probes*, that share no
// diagonal. This one is for colours with few queens, where too many pairs are peaceful to find them
// one by one. A *lane* is one byte of a vector. It stands for eight of the table's placements, all
// on one column set, with a bit for each. ANDing the vectors of a probe's diagonals leaves the bits
// of its peaceful partners, so a byte's population count adds to one cell, and a vector counts for
// dozens of cells with no branch.
//
// Where lists are long, a *key* of a few busy diagonals cuts the join into pieces: the probes that
// use just some of the key, and the table without the placements that use any of those.

#include <cstdint>
#include <vector>

#include "methods/split/join/lists.hpp"

namespace nqueens::split {

/// The placements of one row set, column set after column set.
struct Listed {
    Listed(const Lists& lists, int row_set);
    /// Those of every row set, each list standing for a column set.
    explicit Listed(const Lists& lists);

    /// Those that, of the diagonals `among`, use just `used`.
    [[nodiscard]] Listed using_only(Diagonals used, Diagonals among) const;

    [[nodiscard]] std::size_t sets() const noexcept { return first.size() - 1; }
    [[nodiscard]] std::span<const Placement> on(std::size_t set) const noexcept {
        return std::span(placements).subspan(first[set], first[set + 1] - first[set]);
    }

    std::vector<Placement> placements;
    std::vector<std::size_t> first{0};

  private:
    Listed() = default;
    void add(std::span<const Placement> found);
};

/// The placements of one row set, bit-sliced. Column sets take their positions fullest first, as a
/// group of lanes needs as many layers as its fullest. A group is half a vector wide.
struct LaneTable {
    LaneTable(const Listed& listed, int board_size, std::size_t lanes);

    [[nodiscard]] std::size_t vectors() const noexcept { return first_position.size() / 2; }

    /// For each vector, each rising and then each falling diagonal, and each lane: a bit for each
    /// placement that leaves the diagonal free. One half is the even lanes and the other the odd,
    /// as that is how bytes widen to cells most cheaply.
    std::vector<std::uint8_t> slices;
    std::vector<std::uint16_t> first_position;  ///< By half of a vector.
    std::vector<std::uint16_t> set_at;          ///< By position, padded.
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

    LaneProbes(const Listed& listed, Lines own_rows, int width);

    Lines rows;
    /// Each is `entry_scale` times `(pair * width + lower column) * width + upper column`.
    /// A row with no partner has lower column 0.
    std::vector<std::uint16_t> entries;
    std::vector<Run> runs;    ///< In order of length, which makes the loop over each predictable.
    std::size_t fullest = 0;  ///< The most placements of a column set.
};

/// The table for each subset of a key.
struct LaneTables {
    LaneTables(const Lists& lists, Diagonals key, std::size_t lanes);

    [[nodiscard]] std::size_t bytes() const noexcept;

    std::vector<LaneTable> pieces;
};

/// Several row sets' probes for each subset of a key, in the order of the tables.
struct LaneTile {
    LaneTile(const Lists& lists, Diagonals key);

    [[nodiscard]] std::size_t bytes() const noexcept;

    std::vector<std::vector<LaneProbes>> pieces_of_row_set;
};

}  // namespace nqueens::split
