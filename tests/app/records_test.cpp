// The keys, columns and lines that the manual promises to scripts, where no example shows them.

#include <gmock/gmock.h>

#include <string>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

class Records : public testing::Test {
  protected:
    void expect(const std::string& command, const std::string& out, int exit_code = 0) {
        const Outcome outcome = shell("cd '" + folder_.path().string() + "'; " + command);
        EXPECT_EQ(outcome.out, out) << command;
        EXPECT_EQ(outcome.exit_code, exit_code) << command << '\n' << outcome.err;
    }

    /// CSV may gain columns at its end.
    void expect_columns(const std::string& arguments, const std::string& first) {
        const Outcome outcome =
            shell("cd '" + folder_.path().string() + "'; nqueens " + arguments + " --format csv");
        EXPECT_THAT(outcome.out.substr(0, outcome.out.find('\n')) + ",",
                    testing::StartsWith(first + ","));
    }

    ScratchDir folder_;
};

TEST_F(Records, CsvKeepsItsColumnsAndNamesThePlan) {
    const std::string count = "n,count,method,kernel,threads,seconds";
    expect_columns("8", count + ",plan");
    expect_columns("8 --unique --verify", count + ",unique,verified_by,plan");
    expect_columns("8 --symmetric half", count + ",plan,symmetric");
    expect_columns("8 --ledger l", count + ",units,units_done,plan");
    expect_columns("merge l",
                   count + ",plan,ledgers,units,units_done,duplicates,audited,cpu_seconds");
    expect_columns("8 --estimate",
                   "n,method,kernel,threads,units,expected_cpu_seconds,"
                   "expected_wall_seconds,expected_memory_bytes,plan,uncertainty");
    expect_columns("--batch --board - <<<'1 3 0 2'", "source,status," + count + ",error,plan");
    expect_columns("bench 8 --runs 1",
                   "n,count,method,kernel,threads,runs,median_seconds,min_seconds,"
                   "max_seconds,spread,speedup,efficiency,signature,cpu,compiler,version");
    expect("nqueens 8 --plan split-1 --format csv | cut -d, -f2,7", "count,plan\n92,split-1\n");
    expect("nqueens 8 --plan split-1 --kernel scalar --estimate | sed -n 1p",
           "Estimate for N = 8, by split-1 (scalar)\n");
}

TEST_F(Records, OnlyJsonTellsOfAShardOrAStoppedCount) {
    const std::string shard = "nqueens 10 --plan backtrack-1 --shard 0/3 --ledger l";
    expect(shard + "; " + shard + " --format csv", "");
    expect(shard + " --format json | jq -c '[.count, .shard, .units, .units_done]'",
           "[null,\"0/3\",61,61]\n");
    expect("nqueens merge l --format csv", "", 3);
    expect("nqueens 28 --method backtrack --time-limit 20ms --format csv", "", 3);
}

TEST_F(Records, SquaresOfACountAreFrom0WhateverTheBase) {
    expect("nqueens --queen 4,4 8 --block 1,1 --base 1 --format json | jq -c '[.queens, .blocks]'",
           "[[[3,3]],[[0,0]]]\n");
}

TEST_F(Records, CheckHasARecordForEachBoard) {
    expect(
        "printf '1 3 0 2\\n2 0 3 1\\n2 2 2 2\\n1 3 0 2\\n0 2 4 1 3\\n' | nqueens check --format "
        "json"
        " | jq -r '[.line, .n, .verdict, .attack_count] | join(\" \")'",
        "1 4 solution 0\n2 4 solution 0\n3 4 conflict 6\n4 4 solution 0\n5 5 solution 0\n", 1);
    const std::string blocked = "echo 'board(4). queen(1,1). block(1,1).' | nqueens check";
    expect(blocked, "conflict: line 1: 0,0 is blocked\n", 1);
    expect(blocked + " --format json | jq -c '[.blocked_count, .blocked]'", "[\"1\",[[0,0]]]\n", 1);
    expect("printf '1 3 0 2\\n1 9 0 2\\n' | nqueens check", "solution\n", 2);
}

TEST_F(Records, TraceTellsEachKindOfStep) {
    expect("nqueens trace 2 --block 2,1 --queen 1,1 --base 1",
           "keep 1,1: given\nrefuse 2,1: blocked\nrefuse 2,2: attacked by 1,1 along a falling "
           "diagonal\n"
           "every square has been tried: 0 solutions, after 0 placements, 2 refusals and 0 steps "
           "back\n");
    expect(
        "nqueens trace 1 --limit 2",
        "place 0,0\nQ\n\nsolution 1, after 1 placement, 0 refusals and 0 steps back\nQ\n\n"
        "back from 0,0: nothing is left to try below it\n.\n\n"
        "every square has been tried: 1 solution, after 1 placement, 0 refusals and 1 step back\n");
    expect("nqueens trace 5 --limit 3 --format json | grep -c solution", "3\n");
}

TEST_F(Records, TheBoardOfNoRowsHasOneEmptySolution) {
    expect("nqueens list 0; nqueens solve 0; nqueens 0", "\n\n1\n");
}

TEST_F(Records, InfoHasEachFact) {
    expect("nqueens info --format json | jq -r 'keys_unsorted[:8] | join(\" \")'",
           "version compiler cpu kernels cores cores_from memory_bytes plans\n");
    expect("nqueens info | sed -nE 's/: +[^ ].*//p' | head -n 8 | xargs",
           "version compiler cpu kernels cores set by memory plans\n");
}

}  // namespace
}  // namespace nqueens::test
