#pragma once

// A *join* takes two lists of placements, the *table* and the *probes*, and counts the pairs that
// share no diagonal. This one is for colours with many queens, where nearly all pairs do share one.
//
// A placement's *key* is which of the dozen or so most central diagonals it uses, and its *rest* is
// the others. Both lists are sorted by key. Only a few keys in a hundred go with a given one, so
// for each key among the probes, those few runs of the table are gathered, and tested on the rest.

#include <array>
#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "methods/split/join/cells.hpp"
#include "methods/split/join/lists.hpp"

namespace nqueens::split {

class FilterStack;
struct JoinKernel;

/// The quickest size of key for about so many placements. One more diagonal makes for fewer pairs
/// to test, and for more groups of probes, each of which has its own candidates gathered.
[[nodiscard]] int key_size_for(double table_size, double probes);

/// A run of a table's placements that have one key, as a word: its start and its length.
struct Chunk {
    static constexpr std::size_t longest = 16;
    static constexpr int length_bits = 5;

    [[nodiscard]] static std::size_t start_of(std::uint32_t word) noexcept {
        return word >> length_bits;
    }
    [[nodiscard]] static std::size_t length_of(std::uint32_t word) noexcept {
        return word % (1U << length_bits);
    }
};

struct KeyedTable {
    static constexpr Role role = Role::table;

    KeyedTable(const Lists& lists, int key_size);

    [[nodiscard]] std::size_t bytes() const noexcept {
        return bytes_of(keys) + bytes_of(chunks) + bytes_of(free[0]) + bytes_of(free[1]) +
               bytes_of(list);
    }

    std::vector<std::uint32_t> keys, chunks;  ///< By chunk, padded unless there are none.
    /// By placement, padded by a chunk: the bits of a rest that it leaves free, and its list. The
    /// second word is left out if the rest fits the first.
    std::array<std::vector<std::uint32_t>, 2> free;
    std::vector<std::uint16_t> list;
};

/// The probes that have one key, in order of their lists.
struct ProbeGroup {
    /// The slice for bit i of a rest's second word is this plus i.
    static constexpr int second_word = 128;

    std::span<const std::uint32_t> lists;
    /// `tested` slices for each probe, one for each bit of its rest.
    const std::uint8_t* slices;
    std::size_t tested;
    /// Whether so few probes have a peaceful partner that it pays to look before collecting.
    bool has_few_hits;
};

/// The cell of a pair of lists is at the sum of their offsets. Probes past the last offset are
/// left out of the join.
template <class Cell>
struct CellMap {
    Cell* cells;
    std::span<const std::uint32_t> of_table_list;
    std::span<const std::uint32_t> of_probe_list;
};

class KeyedProbes {
  public:
    static constexpr Role role = Role::probes;

    KeyedProbes(const Lists& lists, int key_size);

    [[nodiscard]] std::size_t bytes() const noexcept {
        return bytes_of(groups_) + bytes_of(lists_) + bytes_of(slices_);
    }

    /// Adds each peaceful pair to its cell. Gives a mask that covers the bits of every count
    /// reached, so it shows both an overflow and a join that found nothing.
    template <class Cell>
    [[nodiscard]] std::uint64_t join(const KeyedTable& table, const JoinKernel& kernel,
                                     const CellMap<Cell>& map, FilterStack& filters,
                                     const std::stop_token& stop) const;

  private:
    struct Group {
        std::uint32_t key;
        std::uint32_t first_probe;
        std::uint32_t probes;
        std::uint32_t tested;
        std::size_t first_slice;
    };

    bool has_few_hits_;
    std::vector<Group> groups_;  ///< In order of their keys.
    std::vector<std::uint32_t> lists_;
    std::vector<std::uint8_t> slices_;
};

}  // namespace nqueens::split
