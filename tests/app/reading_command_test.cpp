#include <gmock/gmock.h>

#include <string>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

using testing::HasSubstr;

TEST(Reading, VerboseCheckNamesFormsAndWhatWasPassedOver) {
    const Outcome outcome =
        shell("nqueens check -v", "Two boards\n1 3 0 2 # first\n(0,2) (1,0) (2,3) (3,1)\n");
    EXPECT_EQ(outcome.out, "solution\nsolution\n");
    for (const char* line :
         {"<stdin>:1: passed over 'Two boards'", "<stdin>:2: passed over '# first'",
          "<stdin>:2: read as columns", "<stdin>:3: read as pairs"}) {
        EXPECT_THAT(outcome.err, HasSubstr(line));
    }
}

TEST(Reading, JsonHasTheSameKeysForEveryVerdict) {
    EXPECT_EQ(
        shell("nqueens check --format json --base 1", "b4 d3 a2 c1\n\n.\n").out,
        R"({"line":1,"n":4,"verdict":"solution","queens":4,"attack_count":"0","attacks":[],)"
        R"("blocked_count":"0","blocked":[],"form":"algebraic","base":1})"
        "\n"
        R"({"line":3,"n":1,"verdict":"incomplete","queens":0,"attack_count":"0","attacks":[],)"
        R"("blocked_count":"0","blocked":[],"form":"grid","base":1})"
        "\n");
}

TEST(Reading, DoubtsNameTheOptionThatSettlesThem) {
    const std::string crosses = ".X..\n...X\nX...\n..X.\n";
    const Outcome warned = shell("nqueens check", crosses);
    EXPECT_EQ(warned.exit_code, 1);
    EXPECT_THAT(warned.err, HasSubstr("x is read as a block, not as a queen (--queen-mark"));
    const Outcome told = shell("nqueens check --queen-mark X", crosses);
    EXPECT_EQ(told.out + told.err, "solution\n");

    const std::string walls = ".#..\n....\n....\n#..#\n";
    EXPECT_THAT(shell("nqueens count --board -", walls).err, HasSubstr("--block-mark"));
    EXPECT_EQ(shell("nqueens list --board - --block-mark '#'", walls).out, "2 0 3 1\n");

    const std::string mixed = "0 1, 1 3 2 0, 3 2\n";
    EXPECT_THAT(shell("nqueens check", mixed).err, HasSubstr("(--from"));
    EXPECT_EQ(shell("nqueens check --from pairs", mixed).out, "solution\n");
}

TEST(Reading, TakesBackTheProgramsOwnJson) {
    for (const std::string first : {"count 8 --queen 3,3 --block 0,0 --by-square",
                                    "count 8 --base 1 --queen 4,4 --block 1,1"}) {
        const std::string counted = shell("nqueens count 8 --queen 3,3 --block 0,0").out;
        EXPECT_EQ(
            shell("nqueens " + first + " --format json | nqueens count --base 1 --board -").out,
            counted);
    }
    EXPECT_EQ(shell("nqueens solve 6 --base 1 --format json | nqueens check").out, "solution\n");
}

TEST(Reading, NamesTheLimitOfALargeProblem) {
    const Outcome outcome =
        shell("nqueens solve --board -", "letting n = 2550\nletting init = [[0, 1]]\n");
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("<stdin>:1: the board has more than 1000 rows"));
}

TEST(Reading, ABadBoardDoesNotEndABatch) {
    const Outcome outcome =
        shell("nqueens count --board -", "1 3 0 2\n1 3 0 9\n\nQ...\n..\n\n2 0 3 1\n");
    EXPECT_EQ(outcome.out, "1 <stdin>:1\nerror <stdin>:2\nerror <stdin>:4\n1 <stdin>:7\n");
}

}  // namespace
}  // namespace nqueens::test
