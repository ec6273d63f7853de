// The real program among closed and stalled descriptors, vanishing ledgers and tight limits.

#include <unistd.h>

#include <csignal>
#include <utility>

#include "ledger/long_count.hpp"
#include "nqueens/merge.hpp"

namespace nqueens::test {
namespace {

using testing::HasSubstr;

class Faults : public LongCount {
  protected:
    [[nodiscard]] std::uint64_t units_done() const { return merge({path})->units_done; }

    /// A count that would take half a minute, in units of milliseconds.
    const std::string slow = "nqueens 19 --method backtrack -t 1 --ledger a.ledger";
};

TEST_F(Faults, ClosedDescriptorsPutNothingInALedger) {
    ASSERT_EQ(
        run("nqueens 9 --ledger whole && head -n 20 whole >start && echo junk >>start").exit_code,
        0);
    for (const std::string closed : {"2>&-", "<&- 2>&-", ">&- 2>&-", "<&- >&- 2>&-", ">&-"}) {
        static_cast<void>(
            run("cp start a.ledger && ulimit -f 200 && nqueens 9 --ledger a.ledger "
                "--skip-damaged --progress " +
                closed));
        EXPECT_EQ(run("sed -i 21d a.ledger && nqueens merge a.ledger").out, "352\n") << closed;
    }
}

TEST_F(Faults, ALedgerThatIsDeletedCutOrEditedIsPutBackAsTheCountGoesOn) {
    Process process(here(slow));
    ASSERT_TRUE(wait_for_a_record());
    for (const std::string mishap : {"rm", "truncate -s 0", "truncate -s -9", "sed -i 2d"}) {
        const std::string before = ledger_text();
        ASSERT_EQ(run(mishap + " a.ledger").exit_code, 0);
        const std::string first_record = ended_lines(before)[1];
        ASSERT_TRUE(eventually([&] {
            const std::string now = ledger_text();
            return now.size() > before.size() && now.find(first_record) != std::string::npos;
        })) << mishap;
    }
    process.send(SIGTERM);
    const Outcome outcome = process.wait();
    EXPECT_THAT(outcome.err, HasSubstr(fmt::format("with {} of", units_done())));
}

TEST_F(Faults, AnotherCountsLedgerMovedOverOursIsExitFive) {
    ASSERT_EQ(run("nqueens 8 --ledger theirs").exit_code, 0);
    const std::string theirs = read_file(folder.path() / "theirs");
    Process process(here(slow + " --time-limit 20s"));
    ASSERT_TRUE(wait_for_a_record());
    std::filesystem::rename(folder.path() / "theirs", path);
    const Outcome outcome = process.wait();
    EXPECT_EQ(outcome.exit_code, 5);
    EXPECT_EQ(ledger_text(), theirs);
    const std::string saved = run("printf %s a-saved-*.ledger").out;
    EXPECT_THAT(outcome.err, HasSubstr(saved));
    EXPECT_GT(merge({folder.path() / saved})->units_done, 0U);
}

TEST_F(Faults, RecordingGoesOnWhileStandardErrorIsStalled) {
    const ledger::Descriptor pipe = stalled_pipe();
    const Process process(
        here("nqueens 19 --method backtrack -t 2 --ledger a.ledger --progress 2>stalled"));
    EXPECT_TRUE(eventually([&] { return ended_lines(ledger_text()).size() > 20; }));
}

TEST_F(Faults, TwoWritersThatTheLockDidNotStopLoseNoUnit) {
    without_locks([&] {
        Process first(here(slow + " --shard 0/1"));
        ASSERT_TRUE(wait_for_a_record());
        // What a second count sees if it looks while the first is in the middle of a write.
        std::ofstream(path, std::ios::app) << R"({"unit":)";
        Process second(here(slow + " --shard 1/2"));
        ASSERT_TRUE(first.wait_for_error_text("another count too"));
        first.send(SIGTERM);
        second.send(SIGTERM);
        const std::string told = first.wait().err;
        EXPECT_EQ(second.wait().signal, SIGTERM);
        EXPECT_GE(units_done(), std::stoull(told.substr(told.rfind("with ") + 5)));
    });
}

TEST_F(Faults, ASecondWriterCutsOffNothingThatTheFirstAddedSinceItLooked) {
    ASSERT_EQ(run("nqueens 9 --ledger whole && head -c 500 whole >a.ledger && printf 1 >>a.ledger")
                  .exit_code,
              0);
    without_locks([&] {
        // One count has just seen the torn end when the other does all of its share.
        const auto other_count = [&, is_first = true](const std::string&) mutable {
            if (!std::exchange(is_first, false)) return;
            EXPECT_TRUE(
                count(Board(9), {.ledger = path, .shard = Shard{0, 2}}).ledger->is_finished());
        };
        const CountOptions options{.ledger = path, .shard = Shard{1, 2}, .on_warning = other_count};
        EXPECT_TRUE(count(Board(9), options).ledger->is_finished());
        EXPECT_EQ(merge({path})->count.total, 352U);
    });
}

TEST_F(Faults, ACountThatIsStoppedAtOnceStillLeavesAHeader) {
    EXPECT_EQ(run("nqueens 18 --block 0,0 --method backtrack --ledger a.ledger --time-limit 1ms")
                  .exit_code,
              3);
    EXPECT_EQ(merge({path})->board.size(), 18);
}

TEST_F(Faults, ASparseCountShowsProgress) {
    const Process counting("nqueens 40 --queen 0,0 -t 1 --progress");
    EXPECT_TRUE(counting.wait_for_error_text("%"));
}

TEST_F(Faults, ASparseBoardHasAnEstimate) {
    EXPECT_EQ(run("nqueens 40 --queen 0,0 --estimate --time-limit 60s --format json | jq -c "
                  "'[.plan, .expected_cpu_seconds > 1e6]'")
                  .out,
              "[\"sparse-1\",true]\n");
}

TEST_F(Faults, SlurmsWholeNodeAndItsMemoryAreHeeded) {
    const std::string exclusive = "SLURM_CPUS_PER_TASK=1 SLURM_CPUS_ON_NODE=4096 ";
    const auto on = [](int threads) { return HasSubstr(fmt::format(R"("threads":{},)", threads)); };
    const std::string count = "nqueens 8 --format json";
    const std::string unbound = run(count).out;
    const int cores = std::stoi(unbound.substr(unbound.find(R"("threads":)") + 10));
    EXPECT_THAT(run(exclusive + "SLURM_TASKS_PER_NODE=4096 " + count).out, on(cores));
    EXPECT_THAT(
        run(exclusive + "SLURM_NTASKS=9000 SLURM_TASKS_PER_NODE='4096(x2),808' " + count).out,
        on(1));
    EXPECT_THAT(run("SLURM_CPUS_ON_NODE=1 " + count).out, on(1));
    for (const std::string memory :
         {"SLURM_MEM_PER_NODE=20 ", "SLURM_MEM_PER_CPU=10 SLURM_CPUS_ON_NODE=2 "}) {
        const Outcome outcome = run(memory + count);
        EXPECT_EQ(outcome.exit_code, 5);
        EXPECT_THAT(outcome.err, HasSubstr("the Slurm job's memory is 20 MiB"));
    }
    EXPECT_EQ(run("SLURM_MEM_PER_NODE=0 " + count).exit_code, 0);
}

/// The sanitizers need far more memory and threads than these limits leave.
class Limits : public LongCount {
  protected:
    void SetUp() override {
        if (run("ASAN_OPTIONS=help=1 nqueens --version").err.find("Sanitizer") != std::string::npos)
            GTEST_SKIP() << "sanitized";
    }

    /// Gives whether the count ran.
    static bool expect_total_or(const Outcome& outcome, const std::string& limit) {
        EXPECT_EQ(outcome.out, outcome.exit_code == 0 ? "73712\n" : "") << outcome.err;
        if (outcome.exit_code == 0) return true;
        EXPECT_EQ(outcome.exit_code, 5) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr(limit));
        return false;
    }
};

TEST_F(Limits, ASmallStackIsEnough) {
    EXPECT_EQ(run("ulimit -s 64 && nqueens 13 --verify --unique && nqueens 13 --ledger a.ledger && "
                  "nqueens merge a.ledger --audit 3 && nqueens 13 --estimate >/dev/null && echo ok")
                  .out,
              "9233\n73712\n73712\nok\n");
}

TEST_F(Limits, LittleMemoryIsEnoughOrIsNamed) {
    for (const std::string limit : {"ulimit -d", "ulimit -v"}) {
        std::vector<bool> ran;
        for (const int mebibytes : {28, 36, 48, 64, 128, 512}) {
            SCOPED_TRACE(fmt::format("{} of {} MiB", limit, mebibytes));
            ran.push_back(expect_total_or(
                run(fmt::format("rm -f a.ledger; {} {} && nqueens 13 -t 64 --ledger a.ledger",
                                limit, mebibytes << 10)),
                limit));
        }
        EXPECT_FALSE(ran.front());
        EXPECT_TRUE(ran.back());
    }
}

TEST_F(Limits, FewThreadsAreEnoughOrAreNamed) {
    // Root is above the limit, and another user's other processes would count against it.
    const std::string alone = geteuid() == 0 ? "setpriv --reuid=48151 " : "unshare -U ";
    std::filesystem::permissions(folder.path(), std::filesystem::perms::all);
    std::filesystem::copy(program_path(), folder.path() / "copy");
    if (run(alone + "prlimit --nproc=9 true").exit_code != 0) return skip_outside_ci(alone);
    std::vector<bool> ran;
    for (const int tasks : {1, 2, 3, 4, 8}) {
        SCOPED_TRACE(tasks);
        ran.push_back(expect_total_or(
            run(fmt::format("{0}prlimit --nproc={1} ./copy 13 -t 16 --ledger {1}.ledger", alone,
                            tasks)),
            "ulimit -u"));
    }
    EXPECT_FALSE(ran.front());
    EXPECT_TRUE(ran.back());

    const std::string limited = alone + "prlimit --nproc=8 ./copy ";
    const std::string threads = " -t 16 --format json --progress | jq -j .threads";
    const Outcome outcome = run(limited + "13" + threads);
    EXPECT_LT(std::stoi(outcome.out), 8);
    EXPECT_THAT(outcome.err, HasSubstr("threads " + outcome.out + ", memory"));
    EXPECT_THAT(outcome.err, HasSubstr("of 16 threads: cannot start a thread, as ulimit -u is 8"));
    for (const std::string command : {"13 --estimate", "merge 8.ledger --audit 9", "bench 9"}) {
        EXPECT_LT(std::stoi(run(fmt::format("{}{}{}", limited, command, threads)).out), 8)
            << command;
    }
}

}  // namespace
}  // namespace nqueens::test
