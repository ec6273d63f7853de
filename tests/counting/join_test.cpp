#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>

#include "methods/split/join/joiner.hpp"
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
    FilterStack filters;
    const std::array<std::uint32_t, 1> offsets{};

    NarrowCell narrow = 0;
    EXPECT_GT(probes.join<NarrowCell>(table, join_kernel_for(kernel()), {&narrow, offsets, offsets},
                                      filters, {}),
              UINT16_MAX);
    WideCell wide = UINT32_MAX;
    static_cast<void>(probes.join<WideCell>(table, join_kernel_for(kernel()),
                                            {&wide, offsets, offsets}, filters, {}));
    EXPECT_EQ(wide, WideCell{UINT32_MAX} + 65536);
}

TEST_P(Joins, CountFullLanesPastAByte) {
    const JoinKernel& join = join_kernel_for(kernel());
    if (join.lanes == 0) GTEST_SKIP() << "this kernel has no lane join";
    const OpenSquares open = open_squares(Board(12));
    const SubBoard even_board(open, even, even), odd_board(open, odd, odd);
    std::vector<Placement> storage;
    const auto table = std::make_shared<LaneTable>(copies(even_board, storage, 0, 257), join);
    const auto probes = std::make_shared<LaneProbes>(copies(odd_board, storage, 3, 255));
    std::vector<NarrowCell> cells(LaneScan::step);
    FilterStack filters;
    const LaneJoin lanes(table, probes, join, std::array<std::uint32_t, 1>{}, 1, 0);
    lanes.add(0, cells.data(), filters, {});
    EXPECT_EQ(cells[0], 257 * 255);
    lanes.add(0, cells.data(), filters, {});
    EXPECT_EQ(cells[0], UINT16_MAX) << "a count too large must not wrap";
}

// Lists this long get keys of several diagonals, which those of a small board never do.
TEST_P(Joins, CountEachCellOfLongListsByLanes) {
    const JoinKernel& join = join_kernel_for(kernel());
    if (join.lanes == 0) GTEST_SKIP() << "this kernel has no lane join";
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
        const auto table = std::make_shared<LaneTable>(lists(even, has_edge), join);
        ASSERT_TRUE(std::ranges::any_of(table->trees[1], [](const LaneTable::Block& block) {
            return std::popcount(block.key) > 1 && block.vectors > 0;
        }));

        // The last two sets are left out, and the others lie in the order 2, 0, 1.
        const auto probes =
            std::make_shared<LaneProbes>(lists(odd, {false, true, false, false, true}));
        std::vector<std::uint32_t> offsets(has_edge.size());
        for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i] = 3 * i;
        std::vector<NarrowCell> cells(3 * offsets.size() + LaneScan::step), expected(cells);
        FilterStack filters;
        LaneJoin(table, probes, join, offsets, 3, 2).add(0, cells.data(), filters, {});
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
        const auto dot = join_kernel_for(kernel()).on<NarrowCell>().dot;
        EXPECT_EQ(dot({rows, rows}, all, UINT64_MAX), Total{cell} * cell * 4 * side * side);
        EXPECT_THROW(dot({rows, rows}, all, cell), CellOverflow);
    }
    std::vector<WideCell> cells(side, WideCell{1} << 40);
    const CellRows<WideCell> rows{cells.data(), 0};
    EXPECT_EQ(join_kernel_for(kernel()).on<WideCell>().dot({rows, rows}, all, UINT64_MAX),
              Total{1} << 94);
}

/// The dark colour of the empty board, with the table and the probes on these rows.
ColourLayout dark_colour(int n, Lines rows) {
    const OpenSquares open = open_squares(Board(n));
    const std::array own{rows};
    return {Source(SubBoard(open, even, even), own, 1), Source(SubBoard(open, odd, odd), own, 1), 0,
            Tuning::Join::keyed};
}

TEST(Joiner, SharesATableOnlyWhereAllThatItDependsOnIsTheSame) {
    TableCache cache(1 << 20);
    const std::stop_token stop;
    Joiner joiner{scalar_join_kernel, cache, UINT16_MAX, stop};
    ColourLayout colour = dark_colour(12, 0x25);
    colour.key_size = 3;
    const Scope scope{{0x25}, {0x13, 0x29}};
    const auto table = joiner.get<KeyedTable>(colour, scope);
    EXPECT_EQ(joiner.get<KeyedTable>(colour, scope), table);
    for (const Scope& other :
         {Scope{{0x25}, {0x13}}, {{0x25, 0x13}, {0x29}}, {{0x13}, {0x13, 0x29}}})
        EXPECT_NE(joiner.get<KeyedTable>(colour, other), table);
    std::vector others(3, colour);
    others[0].key_size = 4;
    others[1].probes.queens = 2;
    others[2].table.board = SubBoard(open_squares(Board(12)), even, odd);
    for (const ColourLayout& other : others) EXPECT_NE(joiner.get<KeyedTable>(other, scope), table);
}

TEST(Lists, AreEmptyWhereTheSumOfSquaresRulesThemOut) {
    // Seven rows of ten, and the central columns or the outer ones, with seven more queens to come.
    const Scope scope{{0x1FC}, {0x1FC, 0x3C7}};
    const ColourLayout colour = dark_colour(20, scope.rows[0]);
    PlacementLister lister(colour.table.board, scope.rows[0]);
    const Lists lists = lists_of(colour, Role::table, scope, {});
    ASSERT_FALSE(lister.on(scope.columns[0]).empty());
    EXPECT_TRUE(lists.at(0).empty());
    ASSERT_FALSE(lister.on(scope.columns[1]).empty());
    EXPECT_EQ(lists.at(1).size(), lister.on(scope.columns[1]).size());
}

TEST_P(Joins, PassTheProof) {
    if (kernel().is_scalar()) GTEST_SKIP() << "the others are proved against this kernel";
    const JoinKernel& sound = join_kernel_for(kernel());
    EXPECT_TRUE(joins_agree(sound));
    std::vector faulty(3, sound);
    const auto miss = [](const auto&, KeyedWords, const auto&, const auto&) {
        return std::uint64_t{0};
    };
    std::get<0>(faulty[0].loops).match = miss;
    std::get<1>(faulty[1].loops).match = miss;
    faulty[2].count_lanes = [](const LaneScan&) {};
    for (const JoinKernel& each : faulty) EXPECT_FALSE(joins_agree(each));
}

}  // namespace
}  // namespace nqueens::split
