// What a job that nobody watches depends on: its log, its time limit, and accidents to its streams.

#include <gmock/gmock.h>

#include <csignal>
#include <string>
#include <utility>
#include <vector>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;

class Unattended : public testing::Test {
  protected:
    /// Descriptor 8 is a pipe that nobody writes to, and 9 a full one that nobody reads.
    [[nodiscard]] std::string in_folder(const std::string& command) const {
        return "cd '" + folder_.path().string() +
               "'; ulimit -f 20000; rm -f silent full; mkfifo silent full; exec 8<>silent 9<>full;"
               " dd if=/dev/zero of=full bs=4096 oflag=nonblock 2>/dev/null; " +
               command;
    }
    [[nodiscard]] Outcome run(const std::string& command) const {
        return shell(in_folder(command));
    }
    [[nodiscard]] std::string file(const std::string& name) const {
        return read_file(folder_.path() / name);
    }

    ScratchDir folder_;
};

const std::string time_stamp = "20[0-9-]{8}T[0-9:.]{12}Z ";

TEST_F(Unattended, ALogFileTellsHowARunStartsGoesOnAndEnds) {
    const Outcome outcome =
        run("nqueens 24 -q --plan backtrack-1 --kernel scalar -t 2 --shard 1/4 --ledger l "
            "--log-file log --time-limit 0.7s");
    EXPECT_EQ(outcome.exit_code, 3);
    EXPECT_THAT(outcome.err, MatchesRegex("nqueens: stopped at the time limit[^\n]*\n"));
    EXPECT_THAT(
        file("log"),
        MatchesRegex(
            time_stamp +
            "start: host [^ ]+, process [0-9]+, release [0-9.]+, kernel scalar, plan backtrack-1, "
            "shard 1/4, threads 2, memory [0-9]+ MiB, device cpu; nqueens 24 [^\n]*\n" +
            time_stamp + "N = 24, shard 1/4: [0-9.]+%[^\n]*\n" + time_stamp +
            "nqueens: stopped[^\n]*\n" + time_stamp +
            "end: unfinished \\(exit 3\\), after [^\n]*\n"));
}

TEST_F(Unattended, EveryCommandAppendsToTheLog) {
    const Outcome outcome =
        run("exec 2>/dev/null; for c in 'solve 3' 'count 33' 'check gone' 'list 4'; do nqueens $c "
            "--log-file log; done >/dev/null;"
            " nqueens list 20 --log-file log | true; cut -d' ' -f2- log | sed -nE "
            "'s/^start.*/start/p; s/, after.*//p'");
    EXPECT_EQ(
        outcome.out,
        "start\nend: the answer is no (exit 1)\nstart\nend: bad usage or input (exit 2)\nstart\n"
        "end: bad usage or input (exit 2)\nstart\nend: done (exit 0)\nstart\nend: the output was "
        "closed (SIGPIPE)\n");
}

TEST_F(Unattended, ForcedProgressIsATimedLog) {
    Process process("nqueens 24 --progress");
    ASSERT_TRUE(process.wait_for_error_text("%"));
    process.send(SIGTERM);
    EXPECT_THAT(process.wait().err,
                MatchesRegex(time_stamp + "start: [^\n]*\n(" + time_stamp + "[^\n]*\n)+" +
                             time_stamp + "end: interrupted \\(SIGTERM\\)[^\n]*\n"));
}

TEST_F(Unattended, ALogThatCannotBeWrittenCostsOneWarningAndNoResult) {
    const Outcome outcome = run("nqueens 8 --log-file /dev/full");
    EXPECT_EQ(outcome.out, "92\n");
    EXPECT_THAT(outcome.err, MatchesRegex("nqueens: warning: cannot write to /dev/full[^\n]*\n"));
    EXPECT_EQ(run("nqueens 8 --log-file no/log").exit_code, 2);
}

TEST_F(Unattended, MessagesShowControlCharactersAsEscapes) {
    const std::string err =
        run(R"(nqueens check $'a\e\xc2\x9b\xe2\x80\xae\xc3\xa9' --log-file log)").err;
    for (const std::string& text : {err, file("log")}) {
        EXPECT_THAT(text, Not(ContainsRegex("\x1b|\xc2\x9b|\xe2\x80\xae")));
        EXPECT_THAT(text, HasSubstr("cannot read a\\x1b"));
        EXPECT_THAT(text, HasSubstr("\xc3\xa9"));
    }
}

TEST_F(Unattended, NoFileTakesThePlaceOfAClosedStream) {
    const std::string count = "nqueens 10 --method backtrack --ledger l";
    EXPECT_EQ(run(count + " >/dev/null; sed -i '3s/[0-9]/x/' l; timeout -s KILL 20 " + count +
                  " --skip-damaged 2>&-")
                  .out,
              "724\n");
    EXPECT_THAT(file("l"), Not(HasSubstr("warning")));
    EXPECT_EQ(run("nqueens 8 --log-file log >&-").exit_code, 5);
    EXPECT_THAT(file("log"), Not(HasSubstr("\n92")));
    EXPECT_EQ(run("nqueens check --log-file log <&-").exit_code, 5);
}

TEST_F(Unattended, ACountOutlivesTheReaderOfItsMessages) {
    EXPECT_EQ(run("exec 7> >(true); wait $!; nqueens 12 -v --progress 2>&7").out, "14200\n");
}

/// What holds each command up, by the name of its test.
const std::vector<std::pair<std::string, std::string>> held_up{
    {"SilentInput", "count --board - <&8"},
    {"SilentBatch", "solve --batch --board - <&8"},
    {"PipeThatIsNeverOpened", "list --board lone"},
    {"StalledList", "list 20 >&9"},
    {"StalledSolution", "solve 100000 >&9"},
    {"StalledCount", "count 4..8 >&9"},
    {"StalledErrors", "count 24 -v --progress 2>&9"},
    {"StalledEverything", "list 20 --progress --log-file full >&9 2>&9"},
};

class HeldUp : public Unattended,
               public testing::WithParamInterface<std::pair<std::string, std::string>> {};

// The outer limits are far above the promised second, so that a busy machine cannot fail these.
TEST_P(HeldUp, TheTimeLimitEndsItAllTheSame) {
    EXPECT_EQ(
        run("mkfifo lone; timeout -s KILL 5 nqueens " + GetParam().second + " --time-limit 50ms")
            .exit_code,
        3);
}

INSTANTIATE_TEST_SUITE_P(Streams, HeldUp, testing::ValuesIn(held_up),
                         [](const auto& about) { return about.param.first; });

TEST_F(Unattended, ANamedPipeIsReadWheneverItsWriterComes) {
    EXPECT_EQ(
        run("mkfifo late; (sleep 0.3; echo 1 3 0 2 >late) & timeout 20 nqueens check late").out,
        "solution\n");
    EXPECT_EQ(run("exec 5< <(echo 1 3 0 2); wait $!; timeout 20 nqueens check /dev/fd/5").out,
              "solution\n");
    EXPECT_EQ(run("mkfifo lone; nqueens check lone --time-limit 50ms").err,
              "nqueens: stopped at the time limit of 50 ms; the input has not ended\n");
}

TEST_F(Unattended, AStalledLogNeitherHoldsUpACountNorLosesItsLedger) {
    EXPECT_EQ(run("timeout -s KILL 9 nqueens 12 -q --progress 2>&9").out, "14200\n");
    EXPECT_EQ(run("timeout -s KILL 5 nqueens 19 --method backtrack --ledger l --progress "
                  "--time-limit 0.6s 2>&9")
                  .exit_code,
              3);
    EXPECT_EQ(run("nqueens merge l --format json | jq '.units_done > 1'").out, "true\n");
}

TEST_F(Unattended, ASignalEndsARunThatIsStuckAndTheLogSaysSo) {
    Process process(in_folder("exec nqueens list 20 --progress >&9"));
    ASSERT_TRUE(process.wait_for_error_text("start: "));
    process.send(SIGTERM);
    const Outcome outcome = process.wait();
    EXPECT_EQ(outcome.signal, SIGTERM);
    EXPECT_THAT(outcome.err, HasSubstr("end: interrupted (SIGTERM)"));
}

TEST(RepeatedOption, KeepsItsLastValueAndWarns) {
    const Outcome outcome =
        shell("nqueens list 4 --format grid --format fen --limit 1 --block 0,0 --block 1,1");
    EXPECT_EQ(outcome.out, "1Q2/3Q/Q3/2Q1\n");
    EXPECT_THAT(outcome.err, MatchesRegex("nqueens: warning: --format [^\n]*'fen'\n"));
}

TEST(TimeLimit, IsReadInEachSpelling) {
    const std::vector<std::pair<std::string, std::string>> spellings{
        {"1h30m", "1 h 30 min"},      {"1:30:00", "1 h 30 min"}, {"2-12:00:00", "2.5 days"},
        {"3:20", "3 min 20 s"},       {"1-6", "30 h 0 min"},     {"1-6:05", "30 h 5 min"},
        {"1M1.5s500ms", "1 min 2 s"}, {"90", "1 min 30 s"}};
    for (const auto& [typed, meant] : spellings) {
        EXPECT_THAT(shell("nqueens solve 4 -v --time-limit " + typed).err,
                    HasSubstr("time limit: " + meant + "\n"));
    }
    for (const std::string typed : {"1h30", "1.2.3", "1hm", "30m1h", "1h1h", "h", "1:", "1:2:3:4",
                                    "-1", "1-", "0:00", "1.5:00", "1e3"}) {
        EXPECT_EQ(shell("nqueens solve 4 --time-limit=" + typed).exit_code, 2) << typed;
    }
}

}  // namespace
}  // namespace nqueens::test
