#include <gmock/gmock.h>

#include <string>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

TEST(ListCommand, SkipsAnyNumberBelow2To128) {
    EXPECT_EQ(shell("nqueens list 6 --skip 0 --limit 1").out, "1 3 5 0 2 4\n");
    EXPECT_EQ(shell("nqueens list 6 --skip 3").out, "4 2 0 5 3 1\n");
    for (const std::string past : {"4", "18446744073709551617"}) {
        const Outcome outcome = shell("nqueens list 6 --skip " + past);
        EXPECT_EQ(outcome.exit_code, 0);
        EXPECT_EQ(outcome.out, "");
    }
    for (const std::string wrong :
         {"=-1", " 1e6", " ''", " 340282366920938463463374607431768211456"}) {
        const Outcome outcome = shell("nqueens list 6 --skip" + wrong);
        EXPECT_EQ(outcome.exit_code, 2) << wrong;
        EXPECT_THAT(outcome.err, testing::HasSubstr("--skip"));
    }
}

TEST(ListCommand, ATimeLimitEndsALongSkipWithNothingPrinted) {
    const Outcome outcome = shell("nqueens list 22 --skip 1000000000000 --time-limit 100ms");
    EXPECT_EQ(outcome.exit_code, 3);
    EXPECT_EQ(outcome.out, "");
}

TEST(SymmetricOption, NamesWhatCannotGoWithIt) {
    for (const std::string other : {"--method split", "--plan split-1", "--verify", "--by-square",
                                    "--ledger no/such/file", "--shard 0/2"}) {
        const Outcome outcome = shell("nqueens count 8 --symmetric half " + other);
        EXPECT_EQ(outcome.exit_code, 2) << other;
        EXPECT_THAT(outcome.err, testing::HasSubstr("--symmetric"));
        EXPECT_THAT(outcome.err, testing::HasSubstr(other.substr(0, other.find(' '))));
    }
    EXPECT_THAT(shell("nqueens list 8 --symmetric full").err, testing::HasSubstr("quarter"));
}

}  // namespace
}  // namespace nqueens::test
