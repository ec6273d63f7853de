#include <gmock/gmock.h>

#include <csignal>
#include <string>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

TEST(ListCommand, JsonSaysWhenItCountsFrom1) {
    EXPECT_EQ(shell("nqueens list 4 --limit 1 --format json --base 1").out,
              "{\"n\":4,\"columns\":[2,4,1,3],\"base\":1}\n");
    EXPECT_EQ(shell("nqueens list 6 --format json --base 1 | nqueens check").exit_code, 0);
}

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

/// The reader takes nothing until it has sent the signal, so that comes in mid-solution.
TEST(SolveCommand, ASignalCutsAHugeSolutionShort) {
    const ScratchDir folder;
    const Outcome outcome = shell("cd '" + folder.path().string() + R"(' && mkfifo pipe
        nqueens solve 3000000 > pipe &
        { head -c 1 > /dev/null; kill -TERM $!; sleep 1.2; wc -c; } < pipe
        wait $!)");
    EXPECT_EQ(outcome.exit_code, 128 + SIGTERM);
    EXPECT_LT(std::stol(outcome.out), 22'888'890);  // the whole line
    EXPECT_THAT(outcome.err, testing::HasSubstr("cut short"));
}

TEST(SymmetricOption, IsNamedInJsonAndTakesBoardsPastAFullCountsLimit) {
    EXPECT_THAT(shell("nqueens count 34 --symmetric quarter --format json").out,
                testing::AllOf(testing::HasSubstr(R"("count":"0")"),
                               testing::HasSubstr(R"("symmetric":"quarter")")));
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
