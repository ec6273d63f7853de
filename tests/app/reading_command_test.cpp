#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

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
        shell("nqueens check --format json --base 1", "b4 d3 a2 c1\nn = 1\n.\n").out,
        R"({"line":1,"n":4,"verdict":"solution","queens":4,"attack_count":"0","attacks":[],)"
        R"("blocked_count":"0","blocked":[],"form":"algebraic","base":1})"
        "\n"
        R"({"line":3,"n":1,"verdict":"incomplete","queens":0,"attack_count":"0","attacks":[],)"
        R"("blocked_count":"0","blocked":[],"form":"grid","base":1})"
        "\n");
}

TEST(Reading, ARefusalNamesTheOptionThatSettlesIt) {
    struct Case {
        std::string command, text, option, value, out;
    };
    for (const auto& [command, text, option, value, out] : std::vector<Case>{
             {"list --board -", ".#..\n....\n....\n#..#\n", "--block-mark", "'#'", "2 0 3 1\n"},
             {"check", "7\t2 4 1 3\n", "--from", "numbered", "solution\n"},
             {"check", "2413\n", "--from", "digits", "solution\n"},
             {"check", "8 92\n1 3 0 2\n", "--ignore", "'^\\d+ \\d+$' --ignore x", "solution\n"},
             {"count --board -", "n = 8\n(1, 1)\n", "--base", "1", "4\n"},
             {"count --board -", "0 0 2 2\n", "--from", "columns", "0\n"},
             {"count --board -", "Queen on a1\nn = 8\n", "--ignore", "Queen", "92\n"},
             {"solve --board -", "n = 4\n\n(0,1)\n\nso 2 2\n", "--ignore", "so", "1 3 0 2\n"}}) {
        const Outcome refused = shell("nqueens " + command, text);
        EXPECT_EQ(refused.exit_code, 2) << text;
        EXPECT_EQ(refused.out, "") << text;
        EXPECT_THAT(refused.err,
                    testing::MatchesRegex("nqueens: <stdin>:[0-9]: [^\n]*" + option + "[^\n]*\n"));
        const Outcome told = shell(fmt::format("nqueens {} {} {}", command, option, value), text);
        EXPECT_EQ(told.out + told.err, out) << text;
    }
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

TEST(Reading, NoPatternOverflowsTheStackOrBacktracksForEver) {
    const std::string text = "word " + std::string(900, 'a') + " word\n1 3 0 2\n";
    const std::string nested = std::string(150, '(') + "a" + std::string(150, ')') + "*b";
    for (const std::string& pattern : {nested, std::string("(a*)*b")}) {
        const Outcome outcome =
            shell("timeout 100 nqueens check --ignore '" + pattern + "' --ignore word", text);
        EXPECT_EQ(outcome.out, "solution\n") << outcome.err;
    }
    for (const std::string& pattern : {std::string(100000, 'a'), std::string("(){30000}")}) {
        const Outcome outcome = shell("nqueens check --ignore '" + pattern + "'", text);
        EXPECT_EQ(outcome.exit_code, 2);
        EXPECT_THAT(outcome.err, testing::HasSubstr("bad pattern"));
    }
}

}  // namespace
}  // namespace nqueens::test
