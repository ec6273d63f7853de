#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>

#include "methods/split/join/join_kernel.hpp"
#include "support/kernels.hpp"

namespace nqueens::split {
namespace {

class Joins : public test::KernelTest {};
NQUEENS_FOR_EVERY_KERNEL(Joins);

/// Lists of `count` copies of one queen on one row set and one column set.
Lists copies(const SubBoard& board, std::vector<Placement>& storage, int column,
             std::size_t count) {
    storage.assign(count, {board.diagonals_of(0, column), static_cast<std::uint64_t>(column)});
    return {board, {1}, 1, [&storage](int, int) { return std::span<const Placement>(storage); }};
}

TEST_P(Joins, NoticeANarrowCellThatWrapsAndCountItWide) {
    const OpenSquares open = open_squares(Board(12));
    const SubBoard even_board(open, even, even), odd_board(open, odd, odd);
    std::vector<Placement> storage;
    const KeyedTable table(copies(even_board, storage, 0, 256), 4);
    const KeyedProbes probes(copies(odd_board, storage, 3, 256), 4);
    std::vector<KeptWords> scratch;
    const std::array<std::uint32_t, 1> offsets{};

    NarrowCell narrow = 0;
    EXPECT_GT(probes.join<NarrowCell>(table, join_kernel_for(kernel()), {&narrow, offsets, offsets},
                                      scratch, {}),
              UINT16_MAX);
    WideCell wide = UINT32_MAX;
    static_cast<void>(probes.join<WideCell>(table, join_kernel_for(kernel()),
                                            {&wide, offsets, offsets}, scratch, {}));
    EXPECT_EQ(wide, WideCell{UINT32_MAX} + 65536);
}

TEST_P(Joins, CountFullLanesPastAByte) {
    const JoinKernel& join = join_kernel_for(kernel());
    if (join.lanes() == 0) GTEST_SKIP() << "this kernel has no lane join";
    const OpenSquares open = open_squares(Board(12));
    const SubBoard even_board(open, even, even), odd_board(open, odd, odd);
    std::vector<Placement> storage;
    const LaneTable table(copies(even_board, storage, 0, 257), join);
    const LaneProbes probes(copies(odd_board, storage, 3, 255));
    std::vector<NarrowCell> cells(LaneScan::step);
    std::vector<KeptWords> scratch;
    const LaneJoin lanes(table, probes, join, std::array<std::uint32_t, 1>{}, 1, 0);
    lanes.add(0, cells.data(), scratch, {});
    EXPECT_EQ(cells[0], 257 * 255);
    lanes.add(0, cells.data(), scratch, {});
    EXPECT_EQ(cells[0], UINT16_MAX) << "a count too large must not wrap";
}

// Lists this long get keys of several diagonals, which those of a small board never do.
TEST_P(Joins, CountEachCellOfLongListsByLanes) {
    const JoinKernel& join = join_kernel_for(kernel());
    if (join.lanes() == 0) GTEST_SKIP() << "this kernel has no lane join";
    for (const auto& [n, rows] : {std::pair{23, 0x3AD}, {26, 0x15A7}, {32, 0xA66C}}) {
        const OpenSquares open = open_squares(Board(n));
        const By<Parity, SubBoard> boards{SubBoard(open, even, even), SubBoard(open, odd, odd)};
        const Lines own = rows;
        const auto columns = [&](Parity parity, int set) {
            std::vector<int> all(boards[parity].width());
            std::iota(all.begin(), all.end(), 0);
            std::ranges::shuffle(all, std::mt19937(set));
            Lines lines = 0;
            for (int i = 0; i < std::popcount(own); ++i) lines |= 1U << all[i];
            return lines;
        };
        By<Parity, PlacementLister> listers{PlacementLister(boards[even], own),
                                            PlacementLister(boards[odd], own)};
        const auto lists = [&](Parity parity, const std::vector<bool>& edges) {
            return Lists{
                boards[parity],
                {own},
                static_cast<int>(edges.size()),
                [&, parity](int, int set) { return listers[parity].on(columns(parity, set)); },
                edges};
        };
        std::vector<bool> has_edge(n == 23 ? 40 : 8, true);
        has_edge[1] = has_edge[2] = false;
        const LaneTable table(lists(even, has_edge), join);
        ASSERT_GT(
            std::ranges::max(table.trees[1], {}, [](auto& b) { return std::popcount(b.key); }).key,
            0U);

        // The last two sets are left out, and the others lie in the order 2, 0, 1.
        const LaneProbes probes(lists(odd, {false, true, false, false, true}));
        std::vector<std::uint32_t> offsets(has_edge.size());
        for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i] = 3 * i;
        std::vector<NarrowCell> cells(3 * offsets.size() + LaneScan::step), expected(cells);
        std::vector<KeptWords> scratch;
        LaneJoin(table, probes, join, offsets, 3, 2).add(0, cells.data(), scratch, {});
        for (std::size_t i = 0; i < 3 * offsets.size(); ++i) {
            if (i % 3 == 2 && !has_edge[i / 3]) continue;
            const auto others = listers[odd].on(columns(odd, std::array{2, 0, 1}[i % 3]));
            for (const Placement one : listers[even].on(columns(even, static_cast<int>(i / 3)))) {
                expected[i] += std::ranges::count_if(others, [&](const Placement& other) {
                    return (one.diagonals & other.diagonals) == 0;
                });
            }
        }
        EXPECT_EQ(cells, expected) << n;
    }
}

TEST_P(Joins, NeverWrapADotProduct) {
    constexpr std::size_t side = 64;
    const std::vector<std::uint16_t> weight(side, 4);
    const std::vector<const std::uint16_t*> weights(side, weight.data());
    const DotWeights all{side, weights};
    for (const NarrowCell cell : {4095, 4096, 8191, 65535}) {
        std::vector<NarrowCell> cells(side, cell);
        const CellRows<NarrowCell> rows{cells.data(), 0};
        const Total expected = Total{cell} * cell * 4 * side * side;
        EXPECT_EQ(exact_dot<NarrowCell>({rows, rows}, all, UINT16_MAX),
                  cell < UINT16_MAX ? std::optional(expected) : std::nullopt);
        const auto fast = join_kernel_for(kernel()).small_dot({rows, rows}, all);
        EXPECT_EQ(fast,
                  cell < 4096 && !kernel().is_scalar() ? std::optional(expected) : std::nullopt);
    }
    std::vector<WideCell> cells(side, WideCell{1} << 40);
    const CellRows<WideCell> rows{cells.data(), 0};
    EXPECT_EQ(exact_dot<WideCell>({rows, rows}, all, UINT64_MAX), Total{1} << 94);
}

TEST_P(Joins, PassTheProof) {
    if (kernel().is_scalar()) GTEST_SKIP() << "the others are proved against this kernel";
    EXPECT_TRUE(joins_agree(join_kernel_for(kernel())));
}

}  // namespace
}  // namespace nqueens::split
