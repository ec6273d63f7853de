#include <algorithm>
#include <bit>
#include <chrono>
#include <map>
#include <thread>
#include <tuple>

#include "count/choose_method.hpp"
#include "methods/backtrack/backtrack_executor.hpp"
#include "support/kernels.hpp"
#include "support/plans.hpp"
#include "support/reference.hpp"

namespace nqueens::backtrack {
namespace {

using test::plan_total;

class Backtracker : public test::KernelTest {};
NQUEENS_FOR_EVERY_KERNEL(Backtracker);

/// `board` with every image of each block under `symmetry` blocked too.
Board symmetrised(Board board, Symmetry symmetry) {
    const int n = board.size();
    for (int i = 0; i < 3 * n * n; ++i) {
        const Square square{i / n % n, i % n};
        if (board.is_blocked(square)) board.block(image(square, symmetry, n));
    }
    return board;
}

TEST_P(Backtracker, GivesThePublishedTotals) {
    for (int n = 0; n <= 13; ++n) {
        EXPECT_EQ(plan_total(BacktrackExecutor(open_squares(Board(n)), kernel())),
                  test::published_total(n))
            << n;
    }
}

// Errors can cancel in a total.
TEST_P(Backtracker, AgreesWithTheNaiveSearchOnEachPrefix) {
    std::mt19937_64 random(1);
    for (const Board& board :
         {Board(4), Board(7), Board(10), test::random_board(random, 11, 1, 0.1)}) {
        std::map<std::tuple<int, int, int>, Total> expected;
        for (const auto& columns : test::naive_solutions(board)) {
            ++expected[{columns[0], columns[1], columns.back()}];
        }
        const BacktrackExecutor plan(open_squares(board), kernel(), false);
        std::map<std::tuple<int, int, int>, Total> found;
        for (Unit unit = 0; unit < plan.units(); ++unit) {
            const Prefix& p = plan.numbering.slice_of(unit).prefix;
            if (const Total value = unit_value(plan, unit))
                found[{p.top, p.second, p.bottom}] += value;
        }
        EXPECT_EQ(found, expected) << board.size();
    }
}

TEST_P(Backtracker, GivesEachFoldedUnitTheValueThatTheScalarKernelDoes) {
    const OpenSquares open = open_squares(Board(13));
    EXPECT_EQ(test::unit_values(BacktrackExecutor(open, kernel())),
              test::unit_values(BacktrackExecutor(open, Kernel{})));
}

TEST_P(Backtracker, FoldsABoardByTheSymmetriesThatItHas) {
    std::mt19937_64 random(2);
    for (const Symmetry symmetry : all_symmetries) {
        int folded = 0;
        for (int n = 4; n <= 10; ++n) {
            const Board board = symmetrised(test::random_board(random, n, 0, 0.04), symmetry);
            const BacktrackExecutor plan(open_squares(board), kernel());
            const std::size_t expected = test::naive_solutions(board).size();
            EXPECT_EQ(plan_total(plan), expected);
            if (expected > 0 && !board.is_empty())
                folded += std::ranges::count(plan.folded_by(), symmetry);
        }
        EXPECT_GE(folded, 2);
    }
}

TEST_P(Backtracker, SearchesTheFirstAndLastColumnsOfTheWidestBoard) {
    // Rows too far apart to share a diagonal: every order of the columns is a solution.
    OpenRows rows{7, {}, {}};
    rows.allowed.fill(0xE000000F);
    rows.gap.fill(16);
    EXPECT_EQ(search_for(kernel())(rows, {}), 5040U);
}

TEST_P(Backtracker, AgreesWithTheScalarSearchAroundTheWidthOfNarrowLanes) {
    for (const Mask columns : {0xE0C7U, 0xE0C7U << 16, 0x1C0C7U, 0x1C0C7U << 15}) {
        for (const int gap : {1, 2, 15, 16}) {
            OpenRows rows{8, {}, {}};
            rows.allowed.fill(columns);
            rows.gap.fill(1);
            rows.gap[2] = rows.gap[5] = gap;
            const Total expected = scalar_search(rows, {});
            EXPECT_GT(expected, 0U);
            EXPECT_EQ(search_for(kernel())(rows, {}), expected) << columns << " " << gap;
        }
    }
}

TEST_P(Backtracker, StopsInsideASearchOfYears) {
    std::stop_source stop;
    const std::jthread stopper([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        stop.request_stop();
    });
    const OpenRows rows = open_rows(Position(open_squares(Board(32))));
    EXPECT_THROW(search_for(kernel())(rows, stop.get_token()), Stopped);
}

TEST(BacktrackerCounters, PassTwoToThe32InOneSearch) {
    OpenRows rows{13, {}, {}};
    rows.allowed.fill((1U << 13) - 1);
    rows.gap.fill(16);
    constexpr std::uint64_t thirteen_factorial = 6'227'020'800;
    EXPECT_EQ(search_for(find_kernel(""))(rows, {}), thirteen_factorial);
}

TEST(BacktrackerPlan, FoldsEightfold) {
    const Position board(open_squares(Board(12)));
    const auto orbits = edge_orbits(board, all_symmetries);
    const std::size_t placements = edge_orbits(board, std::array{Symmetry::identity}).size();
    std::size_t members = 0;
    for (const EdgeOrbit& orbit : orbits) members += orbit.size;
    EXPECT_EQ(members, placements);
    EXPECT_GT(static_cast<double>(placements), 7.8 * static_cast<double>(orbits.size()));
}

TEST(BacktrackerPlan, IsNotMadeOnceAStopIsRequested) {
    std::stop_source stop;
    stop.request_stop();
    const OpenSquares open = open_squares(Board(12));
    EXPECT_THROW(backtrack_1.set_up(open, {}, {}, stop.get_token()), Stopped);
    EXPECT_THROW(static_cast<void>(edge_orbits(Position(open), all_symmetries, stop.get_token())),
                 Stopped);
}

TEST(BacktrackerPlan, IsChosenForTheFoldsThatNoOtherMethodHas) {
    std::mt19937_64 random(3);
    for (const auto& [n, blocked] : {std::pair(18, 0.02), std::pair(21, 0.085)}) {
        Board board =
            symmetrised(test::random_board(random, n, 0, blocked), Symmetry::quarter_turn);
        board = symmetrised(board, Symmetry::transpose);
        EXPECT_EQ(choose_method(open_squares(board)), Method::backtrack) << n;
        // One more block, off the diagonal, leaves no symmetry.
        board.block({0, 1 + std::countr_zero(open_squares(board)[0] >> 1)});
        EXPECT_NE(choose_method(open_squares(board)), Method::backtrack) << n;
    }
}

TEST(BacktrackerPlan, HasTasksFineEnoughFor64CoresAtN18) {
    const BacktrackExecutor plan(open_squares(Board(18)), Kernel{});
    double total = 0;
    double heaviest = 0;
    std::uint64_t parts = 0;
    for (Unit unit = 0; unit < plan.units(); ++unit) {
        parts += plan.parts(unit);
        total += plan.weight(unit);
        heaviest = std::max(heaviest, plan.weight(unit) / static_cast<double>(plan.parts(unit)));
    }
    EXPECT_GE(plan.units(), 1000U);
    EXPECT_LT(heaviest, total / 64 / 10);
    // Tasks are handed out one at a time, so thousands of tiny ones would hold the cores up.
    EXPECT_LT(parts, plan.units() + 2000);
}

TEST(BacktrackerPlan, CutsAHeavyPrefixForEveryThreadAndLeavesLightOnesWhole) {
    const auto tasks = [](int n, std::initializer_list<Square> queens) {
        Board board(n);
        for (const Square queen : queens) board.place(queen);
        const BacktrackExecutor plan(open_squares(board), Kernel{});
        std::uint64_t parts = 0;
        for (Unit unit = 0; unit < plan.units(); ++unit) parts += plan.parts(unit);
        return std::pair(plan.units(), parts);
    };
    EXPECT_GT(tasks(24, {{0, 3}, {1, 7}, {23, 9}, {5, 0}, {8, 23}}).second, 1000U);
    const auto [units, parts] = tasks(17, {{3, 3}, {5, 8}, {9, 6}, {12, 11}});
    EXPECT_EQ(parts, units);
}

TEST(BacktrackerPlan, CutsALonePrefixIntoPartsThatAddUp) {
    Board board(21);
    for (const Square queen : {Square{0, 3}, {1, 7}, {20, 9}, {5, 0}, {8, 20}}) board.place(queen);
    const OpenSquares open = open_squares(board);
    const BacktrackExecutor plan(open, find_kernel(""));
    std::uint64_t most_parts = 0;
    for (Unit unit = 0; unit < plan.units(); ++unit)
        most_parts = std::max(most_parts, plan.parts(unit));
    EXPECT_GE(most_parts, 21U);
    EXPECT_GT(plan_total(plan), 0U);
    EXPECT_EQ(plan_total(plan), search_for(find_kernel(""))(open_rows(Position(open)), {}));
}

}  // namespace
}  // namespace nqueens::backtrack
