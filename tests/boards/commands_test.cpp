// list, solve, check, trace and --board, through the real program.

#include <gmock/gmock.h>

#include <csignal>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

const char* const four_as_grid = ". Q . .\n. . . Q\nQ . . .\n. . Q .\n";

void expect_run(const std::string& command, const std::string& input, int exit_code,
                const std::string& out) {
    const Outcome outcome = shell(command, input);
    EXPECT_EQ(outcome.exit_code, exit_code) << command << '\n' << outcome.err;
    EXPECT_EQ(outcome.out, out) << command;
}

/// Thirty rows share twenty-nine columns: no solution, and no search here can prove it.
std::string hopeless_board() {
    std::string grid;
    for (int row = 0; row < 64; ++row) {
        grid += std::string(29, '.') + std::string(35, row < 30 ? 'x' : '.') + '\n';
    }
    return grid;
}

TEST(ListCommand, PrintsInOrderWithinItsLimit) {
    expect_run("nqueens list 4", "", 0, "1 3 0 2\n2 0 3 1\n");
    expect_run("nqueens list 3", "", 0, "");
    expect_run("nqueens list 6 --unique --base 1", "", 0, "2 4 6 1 3 5\n");
    expect_run("nqueens list 4 --format grid", "", 0,
               four_as_grid + std::string("\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n"));
    expect_run("nqueens list 8 --queen 0,3 --limit 1", "", 0, "3 0 4 7 1 6 2 5\n");
}

TEST(ListCommand, EveryTextFormatPassesCheck) {
    for (const std::string format : {"columns", "grid", "json", "algebraic", "fen"}) {
        expect_run("nqueens list 10 --format " + format + " | nqueens check | uniq -c | tr -d ' '",
                   "", 0, "724solution\n");
    }
}

TEST(ListCommand, EndsQuietlyWhenItsReaderLeaves) {
    const Outcome outcome = shell("nqueens list 24 | head -n 1 | wc -w");
    EXPECT_EQ(outcome.out, "24\n");
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(shell("nqueens list --board - | true", hopeless_board()).exit_code, 128 + SIGPIPE);
    EXPECT_EQ(shell("nqueens list 12 > /dev/full").exit_code, 5);
}

TEST(ListCommand, DrewTheDocumentationsPicture) {
    expect_run("nqueens list 8 --unique --format svg", "", 0,
               read_file(source_dir() / "docs/images/unique-8.svg"));
}

TEST(SolveCommand, TellsNoneFromOutOfTime) {
    expect_run("nqueens solve 4 --format grid", "", 0, four_as_grid);
    expect_run("nqueens solve 3", "", 1, "");
    expect_run("nqueens solve 4 --queen 0,0", "", 1, "");
    expect_run("nqueens solve --board - --time-limit 50ms", hopeless_board(), 3, "");
    expect_run("nqueens list --board - --time-limit 50ms", hopeless_board(), 3, "");
    expect_run("nqueens solve 200003 | nqueens check", "", 0, "solution\n");
}

TEST(CheckCommand, JudgesEachBoard) {
    expect_run("nqueens check", "1 3 0 2\n\n0 2 2 1\n", 1,
               "solution\nconflict: line 3: 0,0 and 2,2 share a falling diagonal; 1,2 and 2,2 "
               "share column 2; 2,2 and 3,1 share a rising diagonal\n");
    EXPECT_THAT(shell("nqueens check", "0 1 2 3 4").out, EndsWith("; and 5 more pairs\n"));
    const std::string incomplete = "incomplete: line 1: 1 of 2 queens, none attacked\n";
    expect_run("nqueens check", "Q.\n..", 1, incomplete);
    expect_run("nqueens check --partial", "Q.\n..", 0, incomplete);
    expect_run("nqueens check --partial --base 1 --format json", "QQ\n..", 1,
               R"({"line":1,"n":2,"verdict":"conflict","queens":2,"attack_count":"1","attacks":)"
               R"([{"first":[1,1],"second":[1,2],"along":"row"}],"blocked_count":"0","blocked":[],)"
               R"("form":"grid","base":1})"
               "\n");
}

TEST(TraceCommand, BacksOutOfTheCornerAndEndsOnTheSolution) {
    const std::string out = shell("nqueens trace 4").out;
    EXPECT_THAT(out, StartsWith("place 0,0\nQ . . .\n"));
    EXPECT_THAT(out, HasSubstr("refuse 1,1: attacked by 0,0 along a falling diagonal\n"));
    EXPECT_THAT(out, HasSubstr("back from 0,0"));
    EXPECT_THAT(out, EndsWith(four_as_grid));
    EXPECT_THAT(shell("nqueens trace 4 --limit 9").out, HasSubstr("tried: 2 solutions, after 16"));
    EXPECT_THAT(shell("nqueens trace 4 --block 0,0 --format json").out,
                EndsWith("{\"step\":\"solution\",\"n\":4,\"columns\":[1,3,0,2]}\n"));
}

TEST(BoardOption, ReadsAFileOrStandardInput) {
    const std::string puzzle = "letting n = 8\nletting init = [[3, 3], [4, 1]]\n";
    expect_run("nqueens count --board -", puzzle, 0, "2\n");
    const ScratchDir dir;
    expect_run("nqueens list --block 0,2 --board " + dir.write("b.txt", "n = 4").string(), "", 0,
               "1 3 0 2\n");
}

TEST(BoardCommands, RefuseBadUsageInOneLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"list 65", "64"},
        {"list 8 --limit 0", "--limit"},
        {"list 27 --format algebraic", "ends at 26 rows"},
        {"list 11 --format svg", "at most 1000 boards"},
        {"list 8 --board -", "--board"},
        {"solve", "which board?"},
        {"solve 100000001", "100000000"},
        {"solve 1001 --format grid", "ends at 1000 rows"},
        {"solve 1001 --queen 0,0", "1000"},
        {"check no-such-file", "cannot read no-such-file"},
        {"check /", "cannot read /"},
        {"check /dev/zero", "/dev/zero:1: byte '\\x00' is binary data"},
        {"check", "<stdin>:1: the input has no board"},
    };
    for (const auto& [arguments, cause] : cases) {
        const Outcome outcome = shell("nqueens " + arguments);
        EXPECT_EQ(outcome.exit_code, 2) << arguments;
        EXPECT_EQ(outcome.out, "") << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(outcome.err.find('\n'), outcome.err.size() - 1) << outcome.err;
    }
}

}  // namespace
}  // namespace nqueens::test
