// count --by-square, trace --format svg and --color, through the real program.

#include <gmock/gmock.h>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string printed_by(const std::string& command, const std::string& input = "") {
    const auto outcome = shell(command, input);
    EXPECT_EQ(outcome.exit_code, 0) << command << '\n' << outcome.err;
    return outcome.out;
}

/// What the command shows on a terminal.
std::string shown_by(const std::string& command) {
    std::string shown = printed_by("env -u NO_COLOR LC_ALL=C.UTF-8 TERM=xterm script -qec '" +
                                   command + " -q' /dev/null");
    std::erase(shown, '\r');
    return shown;
}

TEST(BySquareCommand, PrintsEachFormat) {
    EXPECT_THAT(printed_by("nqueens count 8 --by-square"),
                StartsWith(" 4  8 16 18 18 16  8  4\n 8 16 14  8  8 14 16  8\n"));
    const std::string puzzle = "nqueens count 4 --queen 1,2 --base 1 --by-square";
    EXPECT_EQ(printed_by(puzzle), "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n");
    EXPECT_EQ(shown_by(puzzle), "   1 2 3 4\n1: 0 1 0 0\n2: 0 0 0 1\n3: 1 0 0 0\n4: 0 0 1 0\n");
    EXPECT_THAT(printed_by(puzzle + " --format csv"),
                StartsWith("n,row,column,count\n4,1,1,0\n4,1,2,1\n4,1,3,0\n4,1,4,0\n4,2,1,0\n"));
    const std::string json = printed_by(puzzle + " --format json");
    EXPECT_THAT(json, HasSubstr(R"("count":"1")"));
    EXPECT_THAT(json, HasSubstr(R"("by_square":[["0","1","0","0"],["0","0","0","1"],["1",)"));
}

TEST(BySquareCommand, PrintsNoPartOfAStoppedCount) {
    const std::string command = "nqueens count 22 --by-square -t 1 --time-limit 0.05s";
    const auto plain = shell(command);
    EXPECT_EQ(plain.exit_code, 3);
    EXPECT_EQ(plain.out, "");
    const auto json = shell(command + " --format json");
    EXPECT_EQ(json.exit_code, 3);
    EXPECT_THAT(json.out, StartsWith(R"({"n":22,"method")"));
    EXPECT_THAT(json.out, Not(HasSubstr("by_square")));
}

TEST(PictureCommands, RefuseByName) {
    for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
             {"count 6 --by-square --ledger never-written.ledger", "--ledger"},
             {"count 6 --by-square --unique", "--unique"},
             {"count 6 --by-square --estimate", "--estimate"},
             {"count 6 --by-square --format bfile", "bfile"},
             {"count 4..6 --by-square", "--by-square"},
             {"count 6 --format svg", "--by-square"},
             {"trace 4 --steps 5", "--format svg"},
             {"trace 4 --format svg --steps 1001", "--steps"},
             {"solve 4 --color blue", "--color"}}) {
        const auto outcome = shell("nqueens " + arguments);
        EXPECT_EQ(outcome.exit_code, 2) << arguments;
        EXPECT_EQ(outcome.out, "") << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
    }
}

TEST(PictureCommands, AdviseALimitOnlyWhereThereIsOne) {
    const auto checked = shell("yes 1 3 0 2 | head -1001 | nqueens check --format svg");
    EXPECT_EQ(checked.out, "");
    EXPECT_THAT(checked.err,
                EndsWith("a picture holds at most 1000 boards; draw fewer at a time\n"));
    EXPECT_THAT(shell("nqueens list 11 --format svg").err, HasSubstr("--limit"));
}

TEST(PictureCommands, DrawWhatWasGivenButKeepItOutOfText) {
    for (const std::string verb : {"list", "solve"}) {
        const std::string command = "nqueens " + verb + " 4 --queen 0,1 --block 3,3";
        const std::string drawing = shown_by(command + " --color never");
        EXPECT_EQ(drawing,
                  "   0  1  2  3\n0  . (Q) .  .\n1  .  .  .  Q\n2  Q  .  .  .\n3  .  .  Q  x\n");
        EXPECT_EQ(printed_by("nqueens check", drawing), "solution\n");
        EXPECT_THAT(shown_by(command), HasSubstr("(♛)"));
        EXPECT_EQ(printed_by("NO_COLOR=1 " + command + " --color always"), shown_by(command));
        EXPECT_THAT(printed_by(command + " --format svg"), HasSubstr(">given queen<"));
        EXPECT_EQ(printed_by(command + " --color never"), "1 3 0 2\n");
        EXPECT_EQ(printed_by(command + " --color always --format grid"),
                  ". Q . .\n. . . Q\nQ . . .\n. . Q .\n");
    }
    EXPECT_THAT(printed_by("nqueens trace 4 --queen 0,1 --color always"), HasSubstr("(♛)"));
    EXPECT_THAT(shell("nqueens check --color always", "0 1\n").out, HasSubstr("[♛]"));
}

TEST(PictureCommands, WarnOfASheetThatStopsAtItsLimit) {
    const auto outcome = shell("nqueens trace 8 --format svg");
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.out, HasSubstr("Stopped at the limit of 200 steps"));
    EXPECT_THAT(outcome.err, HasSubstr("--steps"));
    EXPECT_EQ(shell("nqueens trace 4 --format svg").err, "");
}

TEST(PictureCommands, MakeTheManualsPictures) {
    for (const auto& [arguments, image] : {std::pair{"count 12 --by-square", "by-square-12.svg"},
                                           {"trace 4 --steps 10", "trace-4.svg"},
                                           {"solve 6 --queen 1,3 --block 0,0", "puzzle-6.svg"}}) {
        EXPECT_EQ(printed_by(std::string("nqueens ") + arguments + " --format svg"),
                  read_file(source_dir() / "docs/images" / image))
            << image;
    }
}

}  // namespace
}  // namespace nqueens::test
