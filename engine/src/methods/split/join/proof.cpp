// The joins have a loop of their own for one to four vectors of the table, and the lane join for
// one to three pairs of rows. No small board reaches them all, so these lists are cut to measure.

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "methods/split/join/join_kernel.hpp"

namespace nqueens::split {
namespace {

/// The first `depth` placements on each of `sets` column sets. The rows are two apart and the
/// columns are mixed, as queens on neighbouring lines have few placements.
Lists some_lists(const SubBoard& board, int queens, int sets, std::size_t depth) {
    const Lines rows = 0x5555 & low_bits(2 * queens);
    std::vector<Lines> columns;
    for (Lines set = 0; std::ssize(columns) < sets; set = (set + 0x9E5) & low_bits(board.width())) {
        if (std::popcount(set) == queens) columns.push_back(set);
    }
    return {board, {rows}, sets, [=, lister = PlacementLister(board, rows)](int, int set) mutable {
                const std::span<const Placement> all = lister.on(columns[set]);
                return all.first(std::min(depth, all.size()));
            }};
}

template <class Cell>
std::vector<WideCell> keyed_cells(const JoinKernel& kernel, const Lists& table, const Lists& probes,
                                  int key_size) {
    std::vector<Cell> cells(table.column_sets * probes.column_sets);
    std::vector<std::uint32_t> positions(table.size()), rows(probes.size());
    std::iota(positions.begin(), positions.end(), 0);
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = i * table.size();
    std::vector<Chunks> scratch;
    static_cast<void>(KeyedProbes(probes, key_size)
                          .join<Cell>(KeyedTable(table, key_size), kernel,
                                      {cells.data(), positions, rows}, scratch, {}));
    return {cells.begin(), cells.end()};
}

std::vector<WideCell> lane_cells(const JoinKernel& kernel, const Lists& table,
                                 const Lists& probes) {
    const std::size_t sets = table.column_sets;
    const LaneTable sliced(Listed(table, 0), table.board.board_size(), kernel.lanes());
    const LaneProbes runs(Listed(probes, 0), probes.row_sets[0], probes.board.width());
    std::vector<NarrowCell> by_position(sets * probes.column_sets);
    kernel.count_lanes(sliced, probes.board, runs, runs.runs, {by_position.data(), sets});
    std::vector<WideCell> cells(by_position.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        cells[i - i % sets + sliced.set_at[i % sets]] = by_position[i];
    }
    return cells;
}

}  // namespace

bool joins_agree(const JoinKernel& kernel) {
    const OpenSquares open = open_squares(Board(24));
    const SubBoard table_board(open, even, even), probe_board(open, odd, odd);
    // A key of 16 diagonals leaves a rest of one word, and a key of one leaves two.
    const auto agree_on = [&](std::size_t vectors, int queens, int key_size) {
        // A column set of eight placements fills a lane, and a lane's worth of bits of a slice.
        const Lists table =
            some_lists(table_board, 5, static_cast<int>(vectors * kernel.lanes()), 8);
        const Lists probes = some_lists(probe_board, queens, 3, LaneProbes::longest_run + 1);
        const std::vector expected = keyed_cells<WideCell>(scalar_join_kernel(), table, probes, 1);
        return std::ranges::max(expected) > 0 &&
               keyed_cells<NarrowCell>(kernel, table, probes, key_size) == expected &&
               keyed_cells<WideCell>(kernel, table, probes, key_size) == expected &&
               lane_cells(kernel, table, probes) == expected;
    };
    for (std::size_t i = 0; i < 12; ++i) {
        if (!agree_on(i % 4 + 1, std::array{2, 3, 6}[i / 4], i < 8 ? 1 : 16)) return false;
    }
    return true;
}

}  // namespace nqueens::split
