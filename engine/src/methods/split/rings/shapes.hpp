#pragma once

// Whether two queens share a diagonal depends only on how far apart they are. So a colour's count
// stays the same when all its rows slide by two, or are reflected about a row, and likewise its
// columns. The rows that such moves make alike have one *shape*, and it is enough to join one of
// each. This file picks which, along one *axis*: the rows, or the columns.
//
// A join is quickest when every set of its table meets every set of its probes, so the choice is
// nearly that. The sets of one side *choose*: each is dropped, or meets all the other side's sets,
// or meets only those that touch the edge of the board. Seen from the join, a probe then may *need
// an edge*, and a table's set may *have* it.

#include <cstdint>
#include <vector>

#include "methods/split/frozen/bracelets.hpp"
#include "methods/split/join/lists.hpp"

namespace nqueens::split {

/// Sets of one colour's own lines, bracelet by bracelet.
struct Side {
    std::vector<Lines> sets;
    /// Whether each of a table's has the edge, or each of the probes' needs it.
    std::vector<bool> edges;
};

/// Places in the table's Side and in the probes'.
struct SetPair {
    std::uint16_t table;
    std::uint16_t probes;
};

/// The shapes of one colour along one axis of a box, and where each goes in the colour's matrix.
class Axis {
  public:
    /// The probes run on to the end of `whole`, so that boxes which end early can share them.
    /// Each set of the table gets room for a multiple of `step` shapes.
    Axis(const RingSplit& split, Colour colour, Parity table_parity, By<Parity, Block> box,
         By<Parity, Block> whole, std::size_t step = 1);

    /// The pair that is joined in place of these dark lines, or of the light ones beside them.
    [[nodiscard]] SetPair pair_for(By<Parity, Lines> darks) const;
    [[nodiscard]] std::uint32_t place_of(SetPair pair) const noexcept {
        return table_places[pair.table] + probe_places[pair.probes];
    }
    [[nodiscard]] const Side& side(Role role) const noexcept {
        return role == Role::table ? table : probes;
    }

    Side table, probes;
    /// A pair's place is the sum of these. Only the probes within the box have one, and those that
    /// meet the whole table, `unbound_probes` in all, come first and in reverse, as LaneProbes has
    /// them.
    std::vector<std::uint32_t> table_places, probe_places;
    std::size_t unbound_probes = 0;
    std::size_t places = 0;

  private:
    enum class Meets { all, edge, none };

    [[nodiscard]] Meets meeting_of(Lines set) const noexcept;
    [[nodiscard]] bool is_at_edge(Lines set, bool is_table) const noexcept;
    void add(const Bracelet& bracelet, bool is_table);

    Colour colour_;
    Parity table_parity_;
    int table_lines_, probe_lines_;
    /// The side that chooses shrinks. With an odd N it halves, and tables are dearer to build.
    /// With an even N, letting the table choose is 10% slower.
    bool table_chooses_;
    std::vector<std::uint16_t> table_index_, probe_index_;  ///< By set.
};

/// Each choice of dark lines along one axis, as the pair that each colour joins in its place.
struct Choices {
    struct Choice {
        By<Colour, SetPair> pairs;
        int images;  ///< With an odd N a mirror keeps the colours, so a choice may stand for two.
    };
    struct OfRanks {
        By<Parity, int> ranks;
        std::vector<Choice> choices;
    };

    Choices(const RingSplit& split, By<Parity, Block> blocks, const Axis& darks,
            const Axis& lights);

    [[nodiscard]] std::size_t bytes() const noexcept {
        std::size_t sum = bytes_of(of_ranks) + bytes_of(dark_lines);
        for (const OfRanks& some : of_ranks) sum += bytes_of(some.choices);
        return sum;
    }

    std::vector<OfRanks> of_ranks;
    std::vector<By<Parity, Lines>> dark_lines;  ///< Of each choice in turn. A sum needs none.
};

}  // namespace nqueens::split
