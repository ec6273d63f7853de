#pragma once

#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "methods/split/join/join_kernel.hpp"
#include "methods/split/join/table_cache.hpp"
#include "methods/split/tiles/layout.hpp"

namespace nqueens::split {

/// Consecutive sets of a family.
struct SetRange {
    int first = 0;
    int count = 0;
};

/// The cells of one part of a unit.
struct Box {
    int anchor = 0;
    SetRange odd_rows;
    By<Parity, SetRange> columns;
};

/// What one colour's join takes of a box: the dark lines of one set of even rows and of some sets
/// of odd rows.
struct JoinScope {
    Colour colour = dark;
    Lines even_rows = 0;
    std::vector<Lines> odd_rows;
    By<Parity, SetRange> columns;
};

/// Makes one split's tables and probes, and shares them through the cache. A table belongs to its
/// even rows. Probes serve every anchor, so they cover whole tiles and blocks, and may outrun a
/// box.
class TableSource {
  public:
    /// `number` tells this split's tables from the others' in the cache.
    TableSource(const Split& split, const Layout& layout, int number, int tile,
                const JoinKernel& kernel, TableCache& cache);

    /// False where the sum-of-squares law shows that every cell of a box is zero.
    [[nodiscard]] bool may_hold_solutions(const Box& box) const;

    /// The join of a box's anchor with its whole tile.
    [[nodiscard]] JoinScope scope_of(Colour colour, const Box& box) const;

    [[nodiscard]] std::shared_ptr<const KeyedTable> keyed_table(const JoinScope& join,
                                                                const std::stop_token& stop) const;
    [[nodiscard]] std::shared_ptr<const LaneTable> lane_table(const JoinScope& join,
                                                              const std::stop_token& stop) const;
    [[nodiscard]] std::shared_ptr<const KeyedProbes> keyed_probes(
        const JoinScope& join, const std::stop_token& stop) const;
    [[nodiscard]] std::shared_ptr<const LaneProbes> lane_probes(const JoinScope& join,
                                                                const std::stop_token& stop) const;

    /// Puts in the cache whichever kind the join's colour takes.
    void load_table(const JoinScope& join, const std::stop_token& stop) const;
    void load_probes(const JoinScope& join, const std::stop_token& stop) const;

  private:
    [[nodiscard]] Lists lists(Colour colour, Parity row_parity, std::span<const Lines> rows,
                              SetRange columns, const std::stop_token& stop) const;
    template <class Table, class... Extra>
    [[nodiscard]] std::shared_ptr<const Table> cached(const JoinScope& join, Parity row_parity,
                                                      const std::stop_token& stop,
                                                      Extra... extra) const;

    const Split& split_;
    const Layout& layout_;
    int number_;
    int tile_;
    const JoinKernel& kernel_;
    TableCache& cache_;
    /// For the heavy colour: the moment of each set's lines, and the greatest of those.
    By<Parity, std::vector<int>> row_moments_, column_moments_;
    By<Parity, int> most_row_moment_{}, most_column_moment_{};
    int needed_moment_;
};

}  // namespace nqueens::split
