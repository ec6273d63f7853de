// What cannot be done is refused before the work, and what will take long says so.

#include <gmock/gmock.h>

#include <csignal>
#include <string>
#include <utility>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

using testing::HasSubstr;

/// Thirty rows have only 29 columns between them, which neither search can see.
std::string hopeless_grid() {
    std::string grid;
    for (int i = 0; i < 90 * 90; ++i) {
        const bool is_open = i / 90 < 60 || (i % 3 == 0 && i % 90 < 87);
        grid += std::string(is_open ? "." : "x") + (i % 90 == 89 ? "\n" : " ");
    }
    return grid;
}

// Each would work for hours first, so the time limit only ends a test that has failed.
TEST(Waiting, ARefusalComesBeforeTheWork) {
    for (const auto& [arguments, words] :
         {std::pair{"sample 31", "years"},
          {"sample 32 --queen 0,1", "years"},
          {"sample 32 --block 0,0", "years"},
          {"sample 24 --limit 1001 --format svg", "at most 1000 boards"},
          {"list 64 --format svg", "at most 1000 boards"},
          {"list 40 --queen 0,1 --skip 99999999999 --format svg", "at most 1000 boards"},
          {"count 24,32 --max-memory 1G", "memory limit"},
          {"count 26 --method backtrack --verify --max-memory 20M", "memory limit"}}) {
        const Outcome refused = shell(std::string("nqueens ") + arguments + " --time-limit 20s");
        EXPECT_EQ(refused.exit_code, 2) << arguments;
        EXPECT_THAT(refused.err, HasSubstr(words)) << arguments;
    }
    EXPECT_EQ(shell("nqueens list 8 --limit 1001 --format svg").exit_code, 0);
    EXPECT_EQ(shell("nqueens sample 8 --limit 1000 --format svg").exit_code, 0);
}

TEST(Waiting, AJobOfDaysSaysSo) {
    for (const std::string arguments :
         {"count 28", "count 32", "count 28 --by-square", "count 28 --method backtrack", "bench 32",
          "sample 26", "count --board - --batch"}) {
        Process job("nqueens " + arguments + " -t 1", "{\"n\":30}");
        EXPECT_TRUE(job.wait_for_error_text("more than a day")) << arguments;
        job.send(SIGTERM);
        EXPECT_THAT(job.wait().err, testing::ContainsRegex("--estimate.*--ledger"));
    }
    EXPECT_THAT(shell("nqueens count 21 --time-limit 2s").err, testing::Not(HasSubstr("a day")));
}

TEST(Waiting, ASearchThatGivesUpIsNoProof) {
    const Outcome single = shell("nqueens solve --board -", hopeless_grid());
    EXPECT_EQ(single.exit_code, 3);
    EXPECT_EQ(single.out, "");
    EXPECT_THAT(single.err, HasSubstr("gave up"));

    const ScratchDir folder;
    const std::string results = (folder.path() / "results").string();
    const Outcome batch = shell(
        "nqueens solve --board - --batch --format json --results " + results, hopeless_grid());
    EXPECT_THAT(read_file(results), testing::Not(HasSubstr("solvable")));
    EXPECT_EQ(batch.exit_code, 3);
    EXPECT_THAT(batch.out, HasSubstr(R"("status":"stopped","n":90,"gave_up":true)"));
    EXPECT_THAT(batch.err, HasSubstr(":1: the search gave up"));
}

TEST(Waiting, ALargeCompletionIsNotRefused) {
    EXPECT_EQ(shell("nqueens solve 1000 --queen 0,917 --block 999,0 | nqueens check").exit_code, 0);
    EXPECT_THAT(shell("nqueens solve --board - --queen 0,150", "{\"n\":200}").out,
                testing::StartsWith("150 "));
    EXPECT_EQ(shell("nqueens solve 200 --queen 0,0 --queen 199,199").exit_code, 1);
}

}  // namespace
}  // namespace nqueens::test
