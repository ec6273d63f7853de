#include <gtest/gtest.h>

#include "boards/listed.hpp"

namespace nqueens::test {
namespace {

TEST(SurelyListsMore, NeverSaysSoOfTheTrueNumberAndDoesOfAFortieth) {
    std::mt19937_64 random(1);
    for (const Board& board : {Board(12), random_board(random, 13, 1, 0.05)}) {
        for (const ListOptions& options :
             {ListOptions(), ListOptions{.unique = board.is_empty()}, ListOptions{.skip = 20}}) {
            const std::size_t all = listed(board, options).size();
            ASSERT_GT(all, 1000);
            EXPECT_FALSE(surely_lists_more(board, all, options));
            EXPECT_TRUE(surely_lists_more(board, all / 40, options));
        }
    }
}

TEST(SurelyListsMore, LeavesOutWhatIsSkippedOrNotSymmetric) {
    EXPECT_FALSE(surely_lists_more(Board(12), 0, {.skip = 14200}));
    for (const auto& [size, turn] :
         {std::pair{17, Symmetry::half_turn}, {21, Symmetry::quarter_turn}}) {
        const std::size_t all = listed(Board(size), {.symmetric = turn}).size();
        EXPECT_FALSE(surely_lists_more(Board(size), all, {.symmetric = turn}));
        EXPECT_TRUE(surely_lists_more(Board(size), all / 40, {.symmetric = turn}));
    }
    EXPECT_FALSE(surely_lists_more(Board(3), 0));
    EXPECT_FALSE(surely_lists_more(Board(0), 1));
}

}  // namespace
}  // namespace nqueens::test
