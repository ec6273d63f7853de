#include <gmock/gmock.h>

#include <csignal>
#include <string>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

using testing::HasSubstr;

TEST(SampleCommand, ReportsTheSeedThatRepeatsIt) {
    const std::string command = "nqueens sample 12 --block 0,5 --limit 5 ";
    const Outcome first = shell(command);
    const std::size_t seed = first.err.find("--seed ");
    ASSERT_NE(seed, std::string::npos) << first.err;
    const Outcome again =
        shell(command + first.err.substr(seed, first.err.find(" repeats") - seed));
    EXPECT_EQ(again.exit_code, 0);
    EXPECT_EQ(again.out, first.out);
    EXPECT_EQ(again.err, "");
    EXPECT_NE(shell(command).out, first.out);
}

TEST(SampleCommand, PrintsSolutionsInRoundsUntilItsLimit) {
    EXPECT_EQ(shell("nqueens sample 4 --seed 1 | nqueens check").exit_code, 0);
    EXPECT_EQ(shell("nqueens sample 4 --queen 0,1 --limit 270000 | uniq -c | xargs").out,
              "270000 1 3 0 2\n");
}

TEST(SampleCommand, ErasesItsBarBeforeItPrints) {
    const Outcome shown = shell(
        "TERM=xterm script -qec 'nqueens sample 4 --queen 0,1 --progress --format columns' "
        "/dev/null");
    EXPECT_THAT(shown.out, HasSubstr("N = 4 ["));
    EXPECT_THAT(shown.out, HasSubstr("\r\x1b[K1 3 0 2"));
}

TEST(SampleCommand, ExitsOneIfThereIsNoSolution) {
    const Outcome none = shell("nqueens sample 4 --queen 0,0");
    EXPECT_EQ(none.exit_code, 1);
    EXPECT_EQ(none.out, "");
    EXPECT_THAT(none.err, HasSubstr("has no solution"));
}

TEST(SampleCommand, RefusesABoardThatCannotBeCounted) {
    for (const std::string board : {"40", "40 --queen 0,0"}) {
        const Outcome refused = shell("nqueens sample " + board);
        EXPECT_EQ(refused.exit_code, 2);
        EXPECT_EQ(refused.out, "");
        EXPECT_THAT(refused.err, HasSubstr("needs a count of the board"));
    }
    EXPECT_THAT(shell("nqueens sample 8 --ledger x").err, HasSubstr("--ledger"));
}

TEST(SampleCommand, WarnsOfALongCountAndPrintsNothingIfStopped) {
    Process waiting("nqueens sample 22 -t 1");
    EXPECT_TRUE(waiting.wait_for_error_text("which will take about"));
    waiting.send(SIGTERM);
    EXPECT_EQ(waiting.wait().out, "");

    const Outcome late = shell("nqueens sample 21 --time-limit 0.1");
    EXPECT_EQ(late.exit_code, 3);
    EXPECT_EQ(late.out, "");
}

}  // namespace
}  // namespace nqueens::test
