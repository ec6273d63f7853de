#pragma once

#include <array>
#include <memory>
#include <stop_token>
#include <vector>

#include "split/join_kernel.hpp"
#include "split/layout.hpp"
#include "split/table_cache.hpp"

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
    std::array<SetRange, 2> columns;  ///< By parity.
};

/// Makes one split's tables and probes, and shares them through the cache. A table belongs to its
/// anchor. Probes serve every anchor, so they cover whole tiles and blocks, and may outrun a box.
class TableSource {
  public:
    TableSource(const Split& split, const Layout& layout, int tile, std::size_t lanes,
                TableCache& cache);

    /// False where the sum-of-squares law shows that every cell of a box is zero.
    [[nodiscard]] bool may_hold_solutions(const Box& box) const;

    /// How many row sets the probes of a box cover.
    [[nodiscard]] int row_sets_of_probes(const Box& box) const noexcept;

    [[nodiscard]] std::shared_ptr<const KeyedTable> keyed_table(int colour, const Box& box,
                                                                const std::stop_token& stop) const;
    [[nodiscard]] std::shared_ptr<const LaneTable> lane_table(int colour, const Box& box,
                                                              const std::stop_token& stop) const;
    [[nodiscard]] std::shared_ptr<const KeyedProbes> keyed_probes(
        int colour, const Box& box, const std::stop_token& stop) const;
    [[nodiscard]] std::shared_ptr<const LaneTile> lane_probes(int colour, const Box& box,
                                                              const std::stop_token& stop) const;

  private:
    /// For one colour: the moment of each set's lines, and the greatest of each family.
    struct Moments {
        std::array<std::vector<int>, 2> rows, columns;
        std::array<int, 2> most_rows, most_columns;
        int needed;
    };

    [[nodiscard]] Moments moments_of(int colour) const;
    [[nodiscard]] Lists lists(int colour, int row_parity, SetRange rows, SetRange columns,
                              const std::stop_token& stop) const;
    template <class Table, class... Extra>
    [[nodiscard]] std::shared_ptr<const Table> cached(int colour, int row_parity, const Box& box,
                                                      const std::stop_token& stop,
                                                      Extra... extra) const;

    const Split& split_;
    const Layout& layout_;
    int tile_;
    std::size_t lanes_;
    TableCache& cache_;
    std::array<Moments, 2> moments_;
};

}  // namespace nqueens::split
