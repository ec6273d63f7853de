// Long counts as a user runs them: the real programs, with real signals.

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <random>
#include <thread>

#include "ledger/long_count.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST_F(LongCount, SurvivesSignalsAtRandomMoments) {
    std::mt19937 random(1);
    for (const std::string method : {"backtrack", "split"}) {
        std::filesystem::remove(path);
        const std::string command = "nqueens 16 -t 1 --ledger a.ledger --method " + method;
        for (int round = 0; round < 9; ++round) {
            const int signal = std::array{SIGKILL, SIGTERM, SIGINT}[round % 3];
            SCOPED_TRACE(fmt::format("{}, round {}", method, round));
            const std::string before = ledger_text();
            Process process(here(command));
            std::this_thread::sleep_for(random() % (20 + 20 * round) * 1ms);
            process.send(signal);
            const Outcome outcome = process.wait();
            EXPECT_TRUE(outcome.signal == signal || outcome.exit_code == 0) << outcome.err;
            EXPECT_THAT(outcome.out, testing::AnyOf("", "14772512\n"));
            EXPECT_TRUE(ledger_text().starts_with(before.substr(0, before.rfind('\n') + 1)));
        }
        EXPECT_EQ(run(command + " && nqueens merge a.ledger").out, "14772512\n14772512\n");
    }
}

TEST_F(LongCount, RefusesASecondProcessAndSavesWhatItReportsAtASignal) {
    const std::string command = "nqueens 18 --method backtrack -t 1 --ledger a.ledger";
    Process first(here(command));
    ASSERT_TRUE(wait_for_a_record());
    const Outcome second = run(command);
    EXPECT_EQ(second.exit_code, 2);
    EXPECT_THAT(second.err, HasSubstr("in use"));
    EXPECT_EQ(run("nqueens merge a.ledger").exit_code, 3);

    first.send(SIGTERM);
    const Outcome outcome = first.wait();
    EXPECT_EQ(outcome.signal, SIGTERM);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err,
                HasSubstr(fmt::format("with {} of", ended_lines(ledger_text()).size() - 1)));
}

TEST_F(LongCount, AFullDiskIsExitFiveAndKeepsWholeRecords) {
    const Outcome full = run("ulimit -f 2 && nqueens 12 --method backtrack --ledger a.ledger");
    EXPECT_EQ(full.exit_code, 5);
    EXPECT_EQ(full.out, "");
    EXPECT_THAT(full.err, HasSubstr("make room"));
    const std::string kept = ledger_text();
    EXPECT_GT(ended_lines(kept).size(), 10U);
    EXPECT_TRUE(kept.ends_with("}\n"));
    EXPECT_EQ(run("nqueens 12 --ledger a.ledger").out, "14200\n");
    EXPECT_TRUE(ledger_text().starts_with(kept));

    EXPECT_EQ(run("ulimit -f 0 && nqueens 8 --ledger b.ledger").exit_code, 5);
    EXPECT_EQ(run("nqueens 8 --ledger b.ledger && ls").out, "92\na.ledger\nb.ledger\n");
}

TEST_F(LongCount, OnlyACompleteMergePrintsATotal) {
    const std::string count = "nqueens 10 --method backtrack ";
    const Outcome shard = run(count + "--shard 1/12 --ledger a.ledger");
    EXPECT_EQ(shard.exit_code, 0);
    EXPECT_EQ(shard.out, "");
    EXPECT_THAT(run(count + "--shard 1/12 --ledger a.ledger --format json").out,
                AllOf(HasSubstr(R"("shard":"1/12")"), Not(HasSubstr(R"("count")"))));
    for (const std::string format : {"plain", "csv", "bfile"}) {
        const Outcome partial = run("nqueens merge . --format " + format);
        EXPECT_EQ(partial.exit_code, 3);
        EXPECT_EQ(partial.out, "");
        EXPECT_THAT(partial.err, AllOf(HasSubstr("% is done"), HasSubstr("of CPU time"),
                                       HasSubstr("run shards 0/12, 2/12 to 11/12 again")));
    }
    EXPECT_THAT(
        run("nqueens merge . --format json").out,
        AllOf(HasSubstr(R"("missing_shards":["0/12","2/12",)"), Not(HasSubstr(R"("count")"))));

    EXPECT_EQ(run(count + "--shard 0/2 --ledger 0.ledger && " + count +
                  "--shard 1/2 --ledger 1.ledger && nqueens merge . --audit 5 && "
                  "nqueens merge 0.ledger 1.ledger --unique --format bfile")
                  .out,
              "724\n10 92\n");
    overwrite(path, ledger_text() + "junk\n");
    EXPECT_EQ(run("nqueens merge .").exit_code, 4);
    EXPECT_EQ(run("nqueens merge . --skip-damaged").out, "724\n");
}

TEST_F(LongCount, BadUsageIsOneLineAndCreatesNothing) {
    for (const std::string arguments : {"8 --shard 0/2",
                                        "8 --skip-damaged",
                                        "8 --ledger ''",
                                        "8 --ledger no/a",
                                        "4..8 --ledger a",
                                        "8 --ledger a --verify",
                                        "8 --ledger a --estimate",
                                        "8 --ledger a --method sparse",
                                        "8 --ledger a --kernel none",
                                        "40 --block 0,0 --ledger a",
                                        "8 --ledger a --shard 2/2",
                                        "8 --ledger a --shard 0/0",
                                        "8 --ledger a --shard 1",
                                        "8 --ledger a --shard 0/1000001",
                                        "8 --ledger a --shard 0/2 --unique",
                                        "8 --ledger /dev/null",
                                        "merge",
                                        "merge a",
                                        "merge .",
                                        "merge . --audit -1"}) {
        const Outcome outcome = run("nqueens " + arguments);
        EXPECT_EQ(outcome.exit_code, 2) << arguments;
        EXPECT_EQ(ended_lines(outcome.out + outcome.err).size(), 1U) << outcome.err;
        EXPECT_TRUE(std::filesystem::is_empty(folder.path())) << arguments;
    }
}

class Mpi : public LongCount {
  protected:
    void SetUp() override {
        if (!can_run_mpi()) skip_outside_ci("nqueens-mpi, Open MPI's mpirun, ip and unshare");
    }
};

TEST_F(Mpi, OneRankCountsAloneAndWarnsIfPinned) {
    const Outcome outcome = run(mpirun(
        R"(-n 1 bash -c 'exec taskset -c $(taskset -cp $$ | grep -oE "[0-9]+$") nqueens-mpi 12')"));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(outcome.out, "14200\n");
    EXPECT_EQ(outcome.err.find("pinned to one core") != std::string::npos,
              sysconf(_SC_NPROCESSORS_ONLN) > 1);
}

TEST_F(Mpi, ThreeRanksTakeTheOptionsOfCountAndPrintOnce) {
    EXPECT_EQ(run(mpirun("-n 3 nqueens-mpi 13..15 --verify --unique")).out,
              "13 9233\n14 45752\n15 285053\n");
    EXPECT_THAT(run(mpirun("-n 3 nqueens-mpi 8 --queen 0,0 -t 2 --method split --format json")).out,
                AllOf(HasSubstr(R"("count":"4")"), HasSubstr(R"("threads":6)")));
}

TEST_F(Mpi, RanksOnOneNodeShareItsCoresAndMemoryAndAreLogged) {
    const Outcome outcome = run(mpirun("-n 2 nqueens-mpi 12 --format json --progress"));
    const int each = std::max(usable_cores() / 2, 1);
    EXPECT_THAT(outcome.out, HasSubstr(fmt::format(R"("threads":{},)", 2 * each)));
    EXPECT_THAT(outcome.err,
                testing::ContainsRegex("rank 1 on .*: release .*, kernel .*, threads"));
    // Half of this is enough for one rank, and a quarter is not.
    const std::string small = " env SLURM_MEM_PER_NODE=40 nqueens-mpi 10";
    EXPECT_EQ(run(mpirun("-n 1" + small)).out, "724\n");
    EXPECT_THAT(run(mpirun("-n 2" + small)).err, HasSubstr("the memory limit is 10 MiB"));
}

TEST_F(Mpi, AKilledJobResumesWithAndWithoutMpi) {
    const std::string count = " 16 --method backtrack -t 1 --ledger a.ledger --shard 0/2";
    // A launcher that was killed outright would leave its ranks running, so rank 0 is.
    Process job(here(mpirun("-n 1 bash -c 'echo $$ >pid; exec nqueens-mpi" + count +
                            " --kernel scalar' : -n 2 nqueens-mpi")));
    ASSERT_TRUE(wait_for_a_record());
    kill(std::stoi(read_file(folder.path() / "pid")), SIGKILL);
    EXPECT_EQ(job.wait().out, "");

    EXPECT_THAT(run("nqueens" + count + " --time-limit 20ms --kernel scalar").exit_code,
                testing::AnyOf(0, 3));
    EXPECT_EQ(run(mpirun("-n 3 nqueens-mpi" + count)).exit_code, 0);
    EXPECT_THAT(run(mpirun("-n 3 nqueens-mpi 16 --ledger b.ledger --shard 1/2") +
                    " && nqueens merge . --format json")
                    .out,
                AllOf(HasSubstr(R"("count":"14772512")"), HasSubstr(R"("duplicates":0)")));
}

TEST_F(Mpi, ATimeLimitOrAWorkersFailureEndsEveryRank) {
    const std::string endless = "nqueens-mpi 26 --method backtrack";
    const Outcome stopped = run(mpirun("-n 3 " + endless + " --time-limit 300ms"));
    EXPECT_EQ(stopped.exit_code, 3);
    EXPECT_EQ(stopped.out, "");

    const Outcome failed =
        run(mpirun("-n 2 " + endless + " : -n 1 env NQUEENS_THREADS=x nqueens-mpi"));
    EXPECT_EQ(failed.exit_code, 2);
    EXPECT_EQ(failed.out, "");
    EXPECT_THAT(failed.err, AllOf(HasSubstr("rank 2 on"), HasSubstr("NQUEENS_THREADS")));
}

}  // namespace
}  // namespace nqueens::test
