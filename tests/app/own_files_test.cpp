// No output may go to a file that is also an input.

#include <gmock/gmock.h>

#include <string>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

class OwnFiles : public testing::Test {
  protected:
    void SetUp() override {
        ASSERT_EQ(run("echo 1 3 0 2 >in; ln in hard; ln -s in soft; ln -s new dangling; mkdir q;"
                      " nqueens 8 --ledger old && cp old q/0.ledger && : >q/1.ledger &&"
                      " nqueens bench 6 --runs 1 --format json >saved")
                      .exit_code,
                  0);
    }

    [[nodiscard]] Outcome run(const std::string& command) const {
        return shell("cd '" + folder_.path().string() + "'; ulimit -f 100; " + command);
    }

    /// Gives the message.
    std::string expect_refusal(const std::string& arguments) {
        const std::string every_file = "find . -type f | sort | xargs cksum";
        const std::string before = run(every_file).out;
        const Outcome outcome = run("timeout 20 nqueens " + arguments);
        EXPECT_EQ(outcome.exit_code, 2) << arguments;
        EXPECT_EQ(run(every_file).out, before) << arguments;
        return outcome.err;
    }

    ScratchDir folder_;
};

TEST_F(OwnFiles, NoOutputGoesIntoAnInputByAnyName) {
    for (const std::string reading :
         {"count --board in", "count --board - <in", "solve --board old ./in", "list --board soft",
          "sample --board=hard", "trace --board /dev/stdin <in", "check <in", "check - <hard",
          "check /dev/fd/5 5<in"}) {
        for (const std::string writing : {" --log-file in", " --log-file soft", " >>hard", " 1<>in",
                                          " --log-file /dev/fd/6 6>>in"}) {
            EXPECT_THAT(expect_refusal(reading + writing), testing::HasSubstr("is also an input"));
        }
        expect_refusal(reading + " -v 2>>in");
    }
    for (const std::string arguments : {"--board hard --ledger in", "--board - --ledger in <in"}) {
        EXPECT_THAT(expect_refusal(arguments), testing::HasSubstr("in is also an input"));
    }
    expect_refusal("bench 6 --runs 1 --baseline saved --format json >>saved");
}

TEST_F(OwnFiles, NoOutputGoesIntoALedger) {
    for (const std::string arguments :
         {"8 --ledger new --log-file ./new", "8 --ledger new --log-file dangling",
          "9 --log-file old", "8 --ledger old >>old", "8 --ledger old -v 2>>old",
          "merge q >>q/0.ledger", "merge q >>q/1.ledger", "merge q --log-file q/2.ledger"}) {
        expect_refusal(arguments);
    }
}

TEST_F(OwnFiles, NotEvenAComplaintAboutUsageGoesIntoAnInput) {
    for (const std::string arguments :
         {"check in --bogus", "chek in", "--board=in -t 0", "chek <in"}) {
        expect_refusal(arguments + " 2>>in");
    }
}

TEST_F(OwnFiles, StreamsThatFeedNoInputMayBeShared) {
    EXPECT_EQ(run("nqueens check in --log-file all >>all 2>&1 && grep -c ^solution all").out,
              "1\n");
    EXPECT_EQ(run("nqueens 8 <in >>in && tail -n 1 in").out, "92\n");
    EXPECT_THAT(run("nqueens check </dev/null >/dev/null").err, testing::HasSubstr("no board"));
}

}  // namespace
}  // namespace nqueens::test
