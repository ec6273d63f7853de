#pragma once

// A *join* takes two lists of placements, the *table* and the *probes*, and counts the pairs that
// share no diagonal. This one is for colours with many queens, where nearly all pairs do share one.
// It sorts the probes into a tree by the busy diagonals that they use: a branch holds the probes
// that use one more, and its *key* is the diagonals on the way there. Walking down the tree, each
// step throws out the table's placements that use that diagonal too. So a group of probes is only
// tested against the few percent of the table that avoid its key.

#include <cstdint>
#include <stop_token>
#include <vector>

#include "methods/split/join/cells.hpp"
#include "methods/split/join/lists.hpp"

namespace nqueens::split {

class JoinKernel;

/// Placements as a kernel filters them: three fields of `room` words each.
struct Candidates {
    /// The fields: the rising and the falling diagonals left free, and the cell's position.
    enum Field : std::size_t { rising, falling, position };

    std::size_t size = 0;
    std::size_t room = 0;
    std::vector<std::uint32_t> words;

    /// Makes room for `count` placements and the widest kernel's padding. Keeps no content.
    void make_room(std::size_t count);
    [[nodiscard]] std::uint32_t* field(Field f) noexcept { return words.data() + f * room; }
    [[nodiscard]] const std::uint32_t* field(Field f) const noexcept {
        return words.data() + f * room;
    }
};

/// The placements of one row set. A column set's position is its number.
struct KeyedTable {
    explicit KeyedTable(const Lists& lists);

    [[nodiscard]] std::size_t bytes() const noexcept { return bytes_of(all.words); }

    Candidates all;
};

/// Probes that have the same number of diagonals left to test, in order of their rows of cells.
struct ProbeGroup {
    std::span<const std::uint32_t> rows;
    /// `tested` for each probe. Each is four times its number, which a load scales for nothing.
    const std::uint8_t* diagonals;
    std::size_t tested;
};

/// The placements of several row sets. Their row of cells is `column_set * row_sets + row_set`.
class KeyedProbes {
  public:
    /// `table_size` is roughly how many placements these will meet, and sets the tree's depth.
    KeyedProbes(const Lists& lists, double table_size);

    [[nodiscard]] std::size_t bytes() const noexcept {
        return bytes_of(nodes_) + bytes_of(rows_) + bytes_of(diagonals_);
    }

    /// Adds each peaceful pair to its cell, for the rows below `rows`. Gives a mask that covers the
    /// bits of every count reached, so it shows both an overflow and a join that found nothing.
    template <class Cell>
    [[nodiscard]] std::uint64_t join(const KeyedTable& table, const JoinKernel& kernel,
                                     CellRows<Cell> cells, std::size_t rows,
                                     std::vector<Candidates>& scratch,
                                     const std::stop_token& stop) const;

  private:
    class Builder;

    /// In preorder. A node's probes use its diagonal and its ancestors', and so do its children's.
    struct Node {
        std::uint8_t depth;
        std::uint8_t diagonal;
        std::uint8_t tested;
        std::uint32_t subtree_end;
        std::uint32_t first_probe;
        std::uint32_t probes;
        std::size_t first_diagonal;
    };

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> rows_;
    std::vector<std::uint8_t> diagonals_;
};

}  // namespace nqueens::split
