#include <gmock/gmock.h>

#include <csignal>
#include <string>

#include "nqueens/machine.hpp"
#include "support/process.hpp"

namespace nqueens::test {
namespace {

using testing::HasSubstr;

std::string saved_run(const std::string& name) {
    return "'" + (source_dir() / "tests/fixtures/benchmarks" / name).string() + "'";
}

TEST(BenchCommand, PrintsASweepWithOneSignatureForEveryKernel) {
    const std::string bench = "nqueens bench 9..10 --warmup 0 --runs 2 -t 1,3 --method split";
    EXPECT_EQ(shell(bench + " --format json | jq -c '[.n, .count, .threads, .runs]'").out,
              "[9,\"352\",1,2]\n[9,\"352\",3,2]\n[10,\"724\",1,2]\n[10,\"724\",3,2]\n");
    EXPECT_EQ(shell("for k in $(nqueens info --kernels); do " + bench +
                    " --kernel $k --format json; done | jq -r .signature | sort -u | wc -l")
                  .out,
              "2\n");
    EXPECT_THAT(shell(bench + " --format markdown").out, HasSubstr("| 10 | 724 | split-1 |"));
    EXPECT_THAT(shell(bench).out, HasSubstr("speed-up  efficiency"));
}

TEST(BenchCommand, TakesRangesOfThreadsAndMax) {
    const auto threads_of = [](const std::string& list) {
        return shell("SLURM_CPUS_PER_TASK=1 nqueens bench 8 --runs 1 --format json -t " + list +
                     " | jq -j '.threads, \" \"'");
    };
    const Outcome range = threads_of("2..4,max");
    EXPECT_EQ(range.out, "2 3 4 1 ");
    EXPECT_THAT(range.err, HasSubstr("only 1 usable core,"));
    const Outcome all = threads_of("1..max,max");
    EXPECT_EQ(all.out, "1 ");
    EXPECT_EQ(all.err, "");
}

TEST(BenchCommand, GivesTheDateAndTheMachine) {
    EXPECT_EQ(shell("nqueens bench 8..9 --runs 1 --format json | jq -sc '[(map(.date) | unique | "
                    "map(fromdate > 0)), (.[0].machine | .usable_cores, .memory_bytes > 0)]'")
                  .out,
              "[[true]," + std::to_string(usable_cores()) + ",true]\n");
}

TEST(BenchCommand, ComparesOneBoardWithARunOfAnOlderRelease) {
    const std::string bench =
        "nqueens bench 10 -t 1,3 --runs 1 --baseline " + saved_run("1.0.0-boards.json");
    const Outcome json = shell(bench + " --format json | jq -c '[.ratio > 0, .beyond_noise]'");
    EXPECT_EQ(json.out, "[true,false]\n[false,null]\n");
    EXPECT_THAT(json.err, HasSubstr("from release 1.0.0"));
    EXPECT_THAT(json.err, HasSubstr("some rows have no ratio"));
    EXPECT_THAT(shell(bench).out, HasSubstr("within noise"));
    EXPECT_THAT(shell(bench + " --format csv").out, HasSubstr(",,,,backtrack-1,"));
}

TEST(BenchCommand, TimesThePlanOfItsBaselineUnlessAnotherIsNamed) {
    const std::string bench = "nqueens bench 12 -t 1 --runs 1 --format json";
    const auto compared = [&](const std::string& more) {
        return shell(bench + " --plan split-2 | " + bench + more +
                     " --baseline /dev/stdin | jq -c '[.plan, .ratio > 0]'")
            .out;
    };
    EXPECT_EQ(compared(""), "[\"split-2\",true]\n");
    EXPECT_EQ(compared(" --plan split-1"), "[\"split-1\",false]\n");
    EXPECT_EQ(compared(" --method backtrack"), "[\"backtrack-1\",false]\n");
}

TEST(BenchCommand, WarnsOfABaselineThatHoldsTwoRuns) {
    const std::string saved = saved_run("1.0.0-boards.json");
    const std::string bench = " | nqueens bench 10 -t 1 --runs 1 --baseline /dev/stdin";
    const Outcome twice = shell("cat " + saved + " " + saved + bench);
    EXPECT_EQ(twice.exit_code, 0);
    EXPECT_THAT(twice.out, HasSubstr("within noise"));
    EXPECT_THAT(twice.err, HasSubstr("more than once"));
    EXPECT_THAT(shell("cat " + saved + bench).err, testing::Not(HasSubstr("more than once")));
}

TEST(BenchCommand, ReportsASavedRunAsItWasAndTimesNothing) {
    for (const std::string name : {"1.0.0-boards.json", "1.1.0-standard.json"}) {
        // The spread is worked out again, from times that were rounded. Adding 0 makes a newer jq
        // compare numbers, not their spellings.
        const Outcome same = shell("nqueens bench --format json --saved " + saved_run(name) +
                                   " | jq -s --slurpfile old " + saved_run(name) +
                                   " '[., $old] | (.. | numbers) += 0 |"
                                   " transpose | map(.[0] + (.[1] | del(.spread)) == .[0]) | all'");
        EXPECT_EQ(same.out, "true\n") << name << same.err;
    }
    EXPECT_THAT(shell("nqueens bench --saved " + saved_run("1.1.0-standard.json")).out,
                testing::AllOf(HasSubstr("nqueens 1.1.0, GNU 12.2.0, 2026-12-26T08:44:58Z; 3 runs"),
                               HasSubstr("L2 2 x 1024 KiB"), HasSubstr(" 5254.4 ")));
    const Outcome old = shell(R"(jq -c '.cpu = "\u001b[2J"' )" + saved_run("1.0.0-boards.json") +
                              " | nqueens bench --saved -");
    EXPECT_THAT(old.out, HasSubstr("processor: \\x1b[2J\n\n"));
    EXPECT_EQ(old.err, "");
}

/// Compares a saved run, as changed by a filter of jq, with itself.
Outcome gate(const std::string& name, const std::string& change, const std::string& ratio) {
    return shell("jq -c '" + change + "' " + saved_run(name) + " | nqueens bench -q --saved - " +
                 "--baseline " + saved_run(name) + " --fail-below " + ratio);
}

TEST(BenchCommand, FailsBelowARatioAndNamesTheWork) {
    const std::string halved = R"(if .n == 18 and .threads == 2 then .score /= 2 else . end)";
    EXPECT_EQ(gate("1.1.0-standard.json", ".", "1").exit_code, 0);
    EXPECT_EQ(gate("1.0.0-boards.json", "del(.count, .signature)", "1").exit_code, 0);
    EXPECT_EQ(gate("1.1.0-standard.json", halved, "0.5").exit_code, 0);
    const Outcome slow = gate("1.1.0-standard.json", halved, "0.501");
    EXPECT_EQ(slow.exit_code, 1);
    EXPECT_THAT(slow.out, HasSubstr("0.50"));
    EXPECT_EQ(slow.err,
              "nqueens: the workload 'standard-1' by split-2 on 2 threads has a ratio of 0.5, "
              "below 0.501\n");

    const std::string timed =
        "nqueens bench 9..10 -t 1 --runs 1 --baseline " + saved_run("1.0.0-boards.json");
    EXPECT_EQ(shell(timed + " --fail-below 0.000001").exit_code, 0);
    const Outcome both = shell(timed + " --fail-below 1000000");
    EXPECT_EQ(both.exit_code, 1);
    EXPECT_THAT(both.err, testing::ContainsRegex("N = 9 by .*N = 10 by "));
    EXPECT_EQ(shell(timed + " --fail-below 0.000001 --warmup 100000 --time-limit 50ms").exit_code,
              3);
}

TEST(BenchCommand, NeverPassesRunsThatCannotBeCompared) {
    for (const std::string change : {".threads += 1", ".n += 1", R"(.plan = "backtrack-2")",
                                     R"(.count = "7")", R"(.signature = "7")", "empty"}) {
        EXPECT_EQ(gate("1.0.0-boards.json", change, "0.001").exit_code, 2) << change;
    }
    EXPECT_EQ(gate("1.1.0-standard.json", R"(.workload = "standard-2")", "0.001").exit_code, 2);
}

TEST(BenchCommand, RefusesAtOnceWhatItCannotDo) {
    for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
             {"--baseline /no/such/file", "/no/such/file"},
             {"--baseline /dev/null", "is empty"},
             {"--baseline " + saved_run("1.0.0-boards.json"), "never compared"},
             {"8 --baseline " + saved_run("1.1.0-standard.json"), "never compared"},
             {"--fail-below 0.9", "needs --baseline"},
             {"--fail-below 0", "not a ratio"},
             {"--fail-below nan", "not a ratio"},
             {"--fail-below 90%", "not a ratio"},
             {"--fail-below 0.9.1", "not a ratio"},
             {"8 --saved " + saved_run("1.0.0-boards.json"), "--saved"},
             {"--runs 3 --saved " + saved_run("1.0.0-boards.json"), "--saved"},
             {"--saved <(cat " + saved_run("") + "*)", "one kind of run"},
             {"--plan split-1", "names its own"},
             {"--method sparse", "no work"},
             {"--warmup 2", "--warmup"},
             {"8 --duration 5s", "--duration"},
             {"33", "from 0 to 32"},
             {"8 --runs 0", "from 1"},
             {"8 -t 1,,2", "from 1"},
             {"-t 4..2", "backwards"},
             {"-t 0..max", "from 1"},
             {"-t 1..", "from 1"}}) {
        const Outcome outcome = shell("nqueens bench " + arguments);
        EXPECT_EQ(outcome.exit_code, 2) << arguments;
        EXPECT_EQ(outcome.out, "") << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
    }
}

TEST(BenchCommand, AStopPrintsTheFinishedRuns) {
    const Outcome outcome = shell(
        "nqueens bench 9 -t 1 --warmup 0 --runs 100000 --time-limit 0.5s "
        "--format json | jq '.runs < 100000'");
    EXPECT_EQ(outcome.out, "true\n");
    EXPECT_EQ(outcome.exit_code, 3);

    Process standard("nqueens bench --progress");
    ASSERT_TRUE(standard.wait_for_error_text("standard run: "));
    standard.send(SIGINT);
    const Outcome stopped = standard.wait();
    EXPECT_EQ(stopped.signal, SIGINT);
    EXPECT_EQ(stopped.out, "");
    EXPECT_THAT(stopped.err, testing::Not(HasSubstr(" left")));
}

/// Takes seconds, so the sanitizers' presets leave it out.
TEST(BenchCommand, MakesTheWholeStandardRun) {
    const Outcome outcome =
        shell("nqueens bench --method backtrack -t max --duration 1ms --runs 1 --baseline " +
              saved_run("1.1.0-standard.json") +
              " --format json | jq -c '[.workload, .count, .method, "
              "(.score * .median_seconds | round), .noisy]'");
    EXPECT_EQ(outcome.out, "[\"standard-1\",\"95815104\",\"backtrack\",96,true]\n");
    EXPECT_THAT(outcome.err, HasSubstr("too noisy, or the runs too few"));
}

}  // namespace
}  // namespace nqueens::test
