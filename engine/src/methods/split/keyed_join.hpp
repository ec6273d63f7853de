#pragma once

// The join for a colour whose pairs are mostly in conflict. Probes are sorted into a tree by which
// of the busiest diagonals they use. Walking down it, the table loses every placement that uses the
// same, so each group of probes meets only a few percent of the table.

#include <cstdint>
#include <stop_token>
#include <vector>

#include "methods/split/cells.hpp"
#include "methods/split/lists.hpp"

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
