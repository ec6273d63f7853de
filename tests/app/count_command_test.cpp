#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;

void expect_output(const std::string& command, const testing::Matcher<std::string>& out) {
    const Outcome outcome = shell(command);
    EXPECT_THAT(outcome.out, out) << command;
    EXPECT_EQ(outcome.err, "") << command;
    EXPECT_EQ(outcome.exit_code, 0) << command;
}

void expect_failure(const std::string& command, int exit_code, const std::string& cause) {
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.exit_code, exit_code) << command;
    EXPECT_EQ(outcome.out, "") << command;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << command;
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << command << ": " << outcome.err;
}

TEST(CountCommand, PrintsOnlyTheAnswerWhenPiped) {
    expect_output("nqueens 8", "92\n");
    expect_output("nqueens count 08", "92\n");
    expect_output("nqueens -q count 010", "724\n");
    expect_output("nqueens -t 3 8 --unique", "12\n");
    expect_output("nqueens 3", "0\n");
    expect_output("nqueens count -- 6", "4\n");
    expect_output("nqueens 9 -t1 --max-memory=1.5GiB --method auto", "352\n");
    expect_output("nqueens 0..4", "0 1\n1 1\n2 0\n3 0\n4 2\n");
    expect_output("nqueens 8..8", "8 92\n");
    expect_output("nqueens 8 --queen 3,3 --queen 4,1", "2\n");
    expect_output("nqueens 8 --base 1 --queen 4,4 --queen 5,2 --method split --verify", "2\n");
    expect_output("nqueens 8 --queen 0,0 --queen 1,1", "0\n");
    expect_output("nqueens 4 --block 0,1", "1\n");
}

TEST(CountCommand, WritesEachFormat) {
    const std::string options = " --method split --kernel scalar -t 2 --format ";
    expect_output("nqueens 8" + options + "bfile", "8 92\n");
    expect_output(
        "nqueens 7..8" + options + "csv",
        MatchesRegex("n,count,method,kernel,threads,seconds,plan,device\n7,40,split,scalar,2,[0-"
                     "9.e-]+,split-[0-9],cpu\n"
                     "8,92,split,scalar,2,[0-9.e-]+,split-[0-9],cpu\n"));
    expect_output(
        "nqueens 8" + options + "json",
        MatchesRegex(
            R"(\{"n":8,"count":"92","method":"split","kernel":"scalar","threads":2,"seconds":[0-9.e-]+,"plan":"split-[0-9]","device":"cpu"\}.)"));
    expect_output("nqueens 8 --plan split-1 --format json | jq -r '.method, .plan'",
                  "split\nsplit-1\n");
    expect_output("nqueens 8 --unique" + options + "json",
                  HasSubstr(R"("unique":"12","classes":{"1":"0","2":"0","4":"1","8":"11"})"));
    expect_output("nqueens 12 --estimate" + options + "json",
                  testing::AllOf(HasSubstr("expected_cpu_seconds"), Not(HasSubstr("count"))));
}

TEST(CountCommand, RefusesEachBadValueInOneLine) {
    for (const std::string size :
         {"-1", "33", "8x", "4294967304", "18446744073709551624", "8.0", "0x8", ""}) {
        expect_failure("nqueens count '" + size + "'", 2, "'" + size + "'");
        expect_failure("nqueens '" + size + "'", 2, "'" + size + "'");
    }
    const std::vector<std::pair<std::string, std::string>> causes{
        {"", "--help"},
        {"count", "which board?"},
        {"9..4", "4..9"},
        {"4..33", "'33'"},
        {"4..", "''"},
        {"cuont 8", "no command 'cuont'"},
        {"list 8 9", "not expected: 9"},
        {"8 list", "the command comes first"},
        {"8 --unique=false", "unique"},
        {"8 --base 2", "--base"},
        {"8 --queen 0,0 --base 1", "from 1 to 8"},
        {"8 --ledger -", "--ledger: this is a file"},
        {"8 --estimate --format bfile", "--format bfile"},
        {"count 4 --board -", "--board"},
        {"info 8", "not expected: 8"},
        {"selftest --format csv", "csv"},
        {"8 --max-memory 5b", "512M"},
        {"8 -t 0", "--threads"},
        {"8 -t -1", "--threads"},
        {"8 -t 4097", "4096"},
        {"8 -t", "--threads"},
        {"-t 2 list 4", "the command comes first"},
        {"count /etc/passwd", "--board"},
        {"65 --queen 0,0", "the limit with queens or blocks"},
        {"8 --max-memory 512", "512 bytes"},
        {"count --board - <<<n=2000", "<stdin>:1:"},
        {"8 --kernel mmx", "scalar"},
        {"8 --kernel ''", "--kernel"},
        {"8 --plan split-0", "split-1"},
        {"8 --plan split-1 --method backtrack", "split-1"},
        {"8 --method fast", "backtrack"},
        {"8 --format xml", "bfile"},
        {"8 --time-limit 5x", "90s"},
        {"8 --time-limit 0", "90s"},
        {"8 --max-memory lots", "512M"},
        {"24 --max-memory 1M", "needs"},
        {"8 --queen 8,0", "8,0"},
        {"8 --queen 3", "--queen"},
        {"4..8 --queen 0,0", "range"},
        {"8 --block 0,0 --unique", "empty board"},
        {"8 --estimate --verify", "an estimate counts nothing"},
        {"$'8\\n9'", "\\x0a"},
    };
    for (const auto& [arguments, cause] : causes) expect_failure("nqueens " + arguments, 2, cause);
    expect_failure("NQUEENS_THREADS=none nqueens 8", 2, "NQUEENS_THREADS");
}

TEST(CountCommand, TakesItsThreadsFromOptionEnvironmentSlurmAndAffinity) {
    const std::string count = " nqueens 8 --format json";
    expect_output("NQUEENS_THREADS=5" + count, HasSubstr(R"("threads":5)"));
    expect_output("NQUEENS_THREADS=5" + count + " -t 3", HasSubstr(R"("threads":3)"));
    expect_output("SLURM_CPUS_PER_TASK=1" + count, HasSubstr(R"("threads":1,)"));
    expect_output("taskset -c $(taskset -cp $$ | grep -o '[0-9]*$')" + count,
                  HasSubstr(R"("threads":1,)"));
}

// The sanitizer reserves more address space than any such limit allows.
#ifndef __SANITIZE_ADDRESS__
TEST(CountCommand, StartsNoMoreThreadsThanTheAddressSpaceHolds) {
    expect_output("ulimit -v 300000; nqueens 15 -t 64 --method backtrack", "2279184\n");
}
#endif

TEST(CountCommand, PrintsNoNumberAtTheTimeLimit) {
    for (const std::string method : {"backtrack", "split"}) {
        expect_failure("nqueens 32 --time-limit 0.2s --method " + method, 3, "time limit");
    }
    const Outcome json = shell("nqueens 24 --time-limit 50ms --format json");
    EXPECT_EQ(json.exit_code, 3);
    EXPECT_THAT(json.out, testing::AllOf(HasSubstr(R"("n":24)"), Not(HasSubstr("count"))));
}

TEST(CountCommand, EndsByTheSignalThatStoppedIt) {
    for (const int signal : {SIGINT, SIGTERM}) {
        Process process("nqueens 23 --progress");
        ASSERT_TRUE(process.wait_for_error_text("%"));
        process.send(signal);
        const Outcome outcome = process.wait();
        EXPECT_EQ(outcome.signal, signal);
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr("interrupted"));
    }
}

TEST(CountCommand, EndsQuietlyOnAClosedPipeAndLoudlyOnAFullDisk) {
    const Outcome piped = shell("nqueens 1..32 | head -n 1");
    EXPECT_EQ(piped.out, "1 1\n");
    EXPECT_EQ(piped.err, "");
    expect_failure("nqueens 8 > /dev/full", 5, "cannot write");
}

TEST(Scripts, CompareTimesOnlyCommandsThatAgree) {
    const std::string compare =
        "'" + (source_dir() / "scripts/compare.py").string() + "' --pairs 2 ";
    expect_output(compare + "'echo found 2,680 in all' 'nqueens 11'", HasSubstr("over 2 pairs"));
    expect_failure(compare + "'echo 26800' 'nqueens 11'", 1, "2680");
}

TEST(SelfTestCommand, Passes) {
    expect_output("nqueens selftest", testing::AllOf(HasSubstr("ok      split, ledger round trip"),
                                                     Not(HasSubstr("FAILED"))));
}

TEST(Program, DescribesItself) {
    expect_output("nqueens --version", MatchesRegex("nqueens [0-9]+\\.[0-9]+\\.[0-9]+\n"));
    expect_output("nqueens info", HasSubstr("plans:    backtrack-1"));
    expect_output("nqueens info --kernels", testing::EndsWith("scalar\n"));
    EXPECT_THAT(shell("nqueens 8 -v --method backtrack -t 1").err, HasSubstr("1 thread, "));
}

}  // namespace
}  // namespace nqueens::test
