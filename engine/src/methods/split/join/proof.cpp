// The keyed join has a loop of its own for one to four vectors of the table, and the lane join for
// one or two vectors and one to four pairs of rows. No small board reaches them all, so these lists
// are cut to measure.

#include <algorithm>
#include <array>
#include <bit>

#include "methods/split/join/filter_stack.hpp"

namespace nqueens::split {
namespace {

/// Lists of one row set. The rows are spread out, as queens on neighbouring lines have few
/// placements.
struct Sample {
    /// `depth` placements on each of `sets` column sets, with repeats if there are too few.
    Sample(const SubBoard& own_board, int queens, std::size_t sets, std::size_t depth)
        : board(own_board) {
        for (int i = 0; i < queens; ++i) rows |= 1U << i * board.width() / queens;
        PlacementLister lister(board, rows);
        for (Lines set = 0; found.size() < sets; set = (set + 0x9E5) & low_bits(board.width())) {
            if (std::popcount(set) != queens) continue;
            const std::span<const Placement> all = lister.on(set);
            std::vector<Placement>& some = found.emplace_back(all.empty() ? 0 : depth);
            for (std::size_t i = 0; i < some.size(); ++i) some[i] = all[i % all.size()];
        }
    }

    [[nodiscard]] Lists lists() const {
        return {board, {rows}, static_cast<int>(found.size()), [this](int, int set) {
                    return std::span(found[set]);
                }};
    }

    const SubBoard& board;
    Lines rows = 0;
    std::vector<std::vector<Placement>> found;
};

std::vector<WideCell> plain_cells(const Sample& table, const Sample& probes) {
    std::vector<WideCell> cells;
    for (const std::vector<Placement>& some : table.found) {
        for (const std::vector<Placement>& others : probes.found) {
            WideCell& cell = cells.emplace_back();
            for (const Placement one : some) {
                for (const Placement other : others)
                    cell += (one.diagonals & other.diagonals) == 0 ? 1 : 0;
            }
        }
    }
    return cells;
}

template <class Cell>
std::vector<WideCell> keyed_cells(const JoinKernel& kernel, const Lists& table, const Lists& probes,
                                  int key_size) {
    std::vector<Cell> cells(table.size() * probes.size());
    FilterStack filters;
    static_cast<void>(KeyedProbes(probes, key_size)
                          .join<Cell>(KeyedTable(table, key_size), kernel,
                                      {cells.data(), multiples(table.size(), probes.size()),
                                       multiples(probes.size(), 1)},
                                      filters, {}));
    return {cells.begin(), cells.end()};
}

std::vector<WideCell> lane_cells(const JoinKernel& kernel, const Lists& table,
                                 const Lists& probes) {
    std::vector<NarrowCell> cells(table.size() * probes.size() + LaneScan::step);
    FilterStack filters;
    LaneJoin(std::make_shared<LaneTable>(table, kernel), std::make_shared<LaneProbes>(probes),
             kernel, multiples(table.size(), probes.size()), probes.size(), 0)
        .add(0, cells.data(), filters, {});
    return {cells.begin(), cells.end() - LaneScan::step};
}

bool keyed_join_agrees(const JoinKernel& kernel, const SubBoard& evens, const SubBoard& odds) {
    // Eight placements for each lane of bytes fill a vector of bits.
    Sample table(evens, 5, 4 * kernel.lanes, 8);
    const std::array probes{Sample(odds, 2, 3, 8), Sample(odds, 6, 3, 16)};
    for (; !table.found.empty(); table.found.resize(table.found.size() - kernel.lanes)) {
        for (const Sample& some : probes) {
            const std::vector expected = plain_cells(table, some);
            // A key of 16 diagonals leaves a rest of one word, and a key of one leaves two.
            const int key_size = &some == probes.data() ? 1 : 16;
            if (std::ranges::max(expected) == 0 ||
                keyed_cells<NarrowCell>(kernel, table.lists(), some.lists(), key_size) !=
                    expected ||
                keyed_cells<WideCell>(kernel, table.lists(), some.lists(), key_size) != expected)
                return false;
        }
    }
    return true;
}

bool lane_join_agrees(const JoinKernel& kernel, const SubBoard& evens, const SubBoard& odds) {
    // A block with a key, and one vector with none. Each has a lane whose count outgrows its byte.
    Sample table(evens, 3, 144, 8);
    table.found.front() = table.found.back() = std::vector<Placement>(8);
    for (std::vector<Placement>& some : std::span(table.found).first(128)) {
        for (Placement& p : some) p.diagonals |= central_diagonal(evens.board_size(), 0);
    }
    return std::ranges::all_of(std::array{2, 3, 6, 7}, [&](int queens) {
        Sample probes(odds, queens, 2 * LaneScan::step + 1, 1);
        probes.found[1] = Sample(odds, queens, 1, 96).found[0];
        return lane_cells(kernel, table.lists(), probes.lists()) == plain_cells(table, probes);
    });
}

}  // namespace

bool joins_agree(const JoinKernel& kernel) {
    const OpenSquares open = open_squares(Board(24));
    const SubBoard evens(open, even, even), odds(open, odd, odd);
    return keyed_join_agrees(kernel, evens, odds) && lane_join_agrees(kernel, evens, odds);
}

}  // namespace nqueens::split
