#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "methods/split/join/join_kernel.hpp"
#include "methods/split/join/table_cache.hpp"
#include "methods/split/rings/ring_layout.hpp"
#include "methods/split/rings/shapes.hpp"

namespace nqueens::split {

/// What summing a box needs to know of its split.
struct RingContext {
    const RingSplit& split;
    const RingLayout& layout;
    const JoinKernel& kernel;
    TableCache& cache;
    std::uint64_t narrow_cell_limit;

    [[nodiscard]] int board_size() const noexcept {
        return layout.colours[dark].table_board.board_size();
    }
};

/// Consecutive row sets of a Side that are joined at once, and are alike as to the edge.
struct Lot {
    std::size_t first;
    std::size_t count;
    bool edge;
};

/// One join: some of the table's rows with some of the probes', on all the box's columns.
struct Meeting {
    Lot table;
    Lot probes;
};

/// One colour of a box: its shapes, the joins that count them, and those joins' tables and probes,
/// which threads share through the cache.
class RingTables {
  public:
    /// `whole` is the box's columns, run on to the ends of their strips.
    RingTables(const RingContext& context, Colour colour, const RingBox& box,
               By<Parity, Block> whole);

    const RingColour& layout;
    const Axis rows, columns;

    [[nodiscard]] std::vector<Meeting> meetings() const;

    [[nodiscard]] std::shared_ptr<const KeyedTable> keyed_table(Lot lot,
                                                                const std::stop_token& stop) const;
    [[nodiscard]] std::shared_ptr<const KeyedProbes> keyed_probes(
        Lot lot, const std::stop_token& stop) const;
    [[nodiscard]] std::shared_ptr<const LaneTable> lane_table(Lot lot,
                                                              const std::stop_token& stop) const;
    [[nodiscard]] std::shared_ptr<const LaneProbes> lane_probes(Lot lot,
                                                                const std::stop_token& stop) const;

    /// Puts in the cache whichever kind the colour's join takes.
    void load_table(Lot lot, const std::stop_token& stop) const;
    void load_probes(Lot lot, const std::stop_token& stop) const;

  private:
    template <class Table, class... Extra>
    [[nodiscard]] std::shared_ptr<const Table> cached(bool is_table, Lot lot,
                                                      const std::stop_token& stop,
                                                      Extra... extra) const;

    const RingContext& context_;
    /// The colour whose tables these are, as the balanced split's serve both.
    Colour owner_;
};

}  // namespace nqueens::split
