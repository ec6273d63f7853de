// A count whose first shards release 1.0.0 started must get the same method for its later ones.
// The figures here were written by that release. If a test fails, copy the old cost model into a
// frozen folder before tuning it: never write new figures in place of these.

#include "count/frozen/shard_method.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "count/job.hpp"
#include "plan/signature.hpp"

namespace nqueens::test {
namespace {

/// Boards of 12 to 24 rows, from nearly empty to half blocked, some mirrored and some with a queen.
Board seeded_board(std::uint64_t seed) {
    const int n = 12 + static_cast<int>(seed % 13);
    const std::uint64_t percent = 1 + scramble(seed) % 50;
    Board board(n);
    for (int i = 0; i < n * n; ++i) {
        const int column = seed % 3 == 0 ? std::min(i % n, n - 1 - i % n) : i % n;
        if (scramble(seed << 20 | i / n << 10 | column) % 100 < percent)
            board.block({i / n, i % n});
    }
    if (const Square centre{n / 2, n / 2}; seed % 4 == 0) {
        board.unblock(centre);
        board.place(centre);
    }
    return board;
}

TEST(ShardMethod, IsTheOneThatTheFirstReleaseChose) {
    std::string methods;
    for (int seed = 0; seed < 156; ++seed) {
        methods += to_string(method_for_shards(open_squares(seeded_board(seed)))).front();
    }
    EXPECT_EQ(methods,
              "ssssssbssssssssssbssbbssssssssbbsbsbssbsbsssssssbsbbsbsssssbbbsssssssbbbsssbbs"
              "bbsssssbsbbssssssssssbsssssssssssbssbsssssssbsbsssssssssssbbssssssbssbsssbbsss");
    EXPECT_EQ(method_for_shards(open_squares(Board(11))), Method::backtrack);
    EXPECT_EQ(method_for_shards(open_squares(Board(12))), Method::split);
}

TEST(ShardMethod, RestsOnTheSameCosts) {
    const std::vector<std::pair<double, double>> costs{
        {36779291.87, 1721591.936},         {20412858.27, 6477384.5},
        {79102177.18, 16638587.85},         {577766340.5, 83632677.84},
        {448695674.6, 66136717.34},         {650076449.5, 363000677.8},
        {540633202.3, 928858339.8},         {6.678059792e+11, 2.372821839e+10},
        {1.359873233e+10, 4964413134},      {1.07231516e+13, 3.653253789e+11},
        {2.862673446e+13, 1.130881906e+12}, {1.650600987e+13, 1.746474591e+12},
        {2.17904672e+15, 4.235249106e+13}};
    for (int seed = 0; const auto& [backtracking, splitting] : costs) {
        const OpenSquares open = open_squares(seeded_board(seed++));
        EXPECT_NEAR(backtrack::expected_cycles(open) / backtracking, 1, 1e-8) << open.size();
        EXPECT_NEAR(split::expected_cycles(open) / splitting, 1, 1e-8) << open.size();
    }
}

TEST(ShardMethod, IsTakenByANewShardEvenWhereAnotherIsFaster) {
    // The backtracker folds this board eightfold.
    Board board(16);
    for (const Square square :
         {Square{0, 3}, {1, 5}, {2, 2}, {2, 7}, {4, 6}, {5, 5}, {3, 6}, {1, 7}}) {
        for (const Symmetry symmetry : all_symmetries) board.block(image(square, symmetry, 16));
    }
    EXPECT_EQ(make_job(board, {.ledger = "unopened"}).plan->name, "backtrack-1");
    EXPECT_EQ(make_job(board, {.ledger = "unopened", .shard = Shard{1, 2}}).plan->name, "split-1");
}

}  // namespace
}  // namespace nqueens::test
