#pragma once

// The lane join's table. A *lane* is one byte of a vector. It stands for up to eight placements of
// one list, with a bit for each. Lanes are packed into *blocks* of vectors whose placements all
// have some diagonals in common, the block's *key*. Each of those rules out a third of the probes
// or more.

#include <array>
#include <cstdint>
#include <vector>

#include "methods/split/join/lists.hpp"

namespace nqueens::split {

struct JoinKernel;

struct LaneTable {
    static constexpr Role role = Role::table;
    /// Keys are made of at most this many of the most central diagonals.
    static constexpr int most_ranks = 24;

    /// Blocks make a tree. Each comes after its parent, and has one more diagonal in its key.
    struct Block {
        Diagonals key;
        std::uint32_t first_vector;
        std::uint32_t vectors;  ///< It may have none, and be only a parent.
    };

    /// The kernel must have the lane join.
    LaneTable(const Lists& lists, const JoinKernel& kernel);

    [[nodiscard]] std::size_t bytes() const noexcept {
        return bytes_of(trees[0]) + bytes_of(trees[1]) + bytes_of(slices) + bytes_of(list_of_lane);
    }

    /// Of the lists that lack the edge, and of the others.
    std::array<std::vector<Block>, 2> trees;
    /// For each vector, each rising and then each falling diagonal, and each lane: a bit for each
    /// placement that leaves the diagonal free.
    std::vector<std::uint8_t> slices;
    std::vector<std::uint16_t> list_of_lane;
};

}  // namespace nqueens::split
