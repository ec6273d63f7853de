#include <gtest/gtest.h>

#include <chrono>
#include <thread>

#include "methods/sparse/sparse_executor.hpp"
#include "methods/sparse/sparse_search.hpp"
#include "support/plans.hpp"
#include "support/reference.hpp"

namespace nqueens {
namespace {

OpenSquares with_corner_queen(int size) {
    Board board(size);
    board.place({0, 0});
    return open_squares(board);
}

TEST(SparsePlan, IsNotMadeOnceAStopIsRequested) {
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(sparse_1.set_up(with_corner_queen(40), {}, {}, stop.get_token()), Stopped);
}

TEST(SparsePlan, TimesAPieceOfAnEndlessUnitAndAllOfAShortOne) {
    const auto times = [](int size) {
        return SparseSearch().try_count(SparsePosition(with_corner_queen(size)), 1, {});
    };
    // The board has some 10^29 solutions.
    EXPECT_GT(times(40), 1e15);
    EXPECT_LT(times(40), 1e35);
    EXPECT_EQ(times(9), 1);
    EXPECT_GT(sparse_1.set_up(with_corner_queen(40), {}, {}, {}).executor->time_part(0, 0, 1, {}),
              1e9);
}

TEST(SparsePlan, AgreesWithTheNaiveSearchOnRandomBoards) {
    int not_zero = 0;
    for (int seed = 0; seed < 100; ++seed) {
        std::mt19937_64 random(seed);
        const Board board = test::random_board(random, 1 + seed % 10, seed % 3, 0.03 * (seed % 7));
        const std::size_t expected = test::naive_solutions(board).size();
        not_zero += expected != 0 ? 1 : 0;
        EXPECT_EQ(test::plan_total(*sparse_1.set_up(open_squares(board), {}, {}, {}).executor),
                  expected)
            << "seed " << seed;
    }
    EXPECT_GE(not_zero, 30);
}

TEST(SparsePlan, ShowsHowFarAnEndlessUnitHasCome) {
    const auto plan = sparse_1.set_up(with_corner_queen(40), {}, {}, {}).executor;
    EXPECT_EQ(plan->weight_under_way(), 0);
    const std::jthread counter([&](const std::stop_token& stop) {
        EXPECT_THROW(static_cast<void>(plan->value(0, 0, stop)), Stopped);
    });
    const auto await_more_than = [&](double weight) {
        for (int i = 0; i < 30'000 && plan->weight_under_way() <= weight; ++i) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return plan->weight_under_way();
    };
    const double first = await_more_than(0);
    EXPECT_GT(first, 0);
    EXPECT_GT(await_more_than(first), first);
    EXPECT_LT(plan->weight_under_way(), 1e-9);
}

TEST(SparseSearchShare, IsNearlyWholeAtTheEnd) {
    std::atomic<double> share = 0;
    EXPECT_EQ(SparseSearch().count(SparsePosition(open_squares(Board(11))), share, {}),
              test::published_total(11));
    EXPECT_GT(share, 0.8);
    EXPECT_LT(share, 1);
}

}  // namespace
}  // namespace nqueens
