// Many boards in one call: the library's functions, then count and solve through the real program.

#include "nqueens/batch.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <chrono>
#include <future>
#include <sstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Boards of 4 to 9 rows, each with one queen, and all different for the first few dozen.
Board numbered_board(std::uint64_t number) {
    Board board(4 + static_cast<int>(number % 6));
    board.place({static_cast<int>(number / 6 % 4), static_cast<int>(number / 24 % 4)});
    return board;
}

NextBoard boards_of_sizes(std::vector<int> sizes) {
    return
        [sizes = std::move(sizes), taken = std::size_t{0}]() mutable -> std::optional<BoardEntry> {
            if (taken == sizes.size()) return std::nullopt;
            return BoardEntry{Board(sizes[taken++])};
        };
}

TEST(CountEach, GivesWhatCountGivesInOrderAndReadsOnlyALittleAhead) {
    for (const int threads : {1, 3}) {
        std::atomic<std::uint64_t> read = 0;
        std::uint64_t told = 0;
        const auto next = [&]() -> std::optional<BoardEntry> {
            if (read == 400) return std::nullopt;
            return BoardEntry{numbered_board(read), "", ++read};
        };
        const auto on_result = [&](const BoardEntry& entry, const CountResult& result) {
            // The other threads get the time to run as far ahead as they may.
            if (told == 0) std::this_thread::sleep_for(std::chrono::milliseconds(200));
            EXPECT_LE(read - told, 64U * threads + 1);
            EXPECT_EQ(result.total, count(numbered_board(told), {.threads = 1}).total);
            EXPECT_EQ(entry.line, ++told);
        };
        EXPECT_EQ(count_each(next, on_result, {.threads = threads}), Ending::exhausted);
        EXPECT_EQ(told, 400U);
    }
}

TEST(CountEach, ReportsABoardWhileTheNextIsAwaited) {
    std::promise<void> reported;
    bool is_first = true;
    const auto next = [&]() -> std::optional<BoardEntry> {
        if (std::exchange(is_first, false)) return BoardEntry{Board(8)};
        EXPECT_EQ(reported.get_future().wait_for(std::chrono::seconds(20)),
                  std::future_status::ready);
        return std::nullopt;
    };
    count_each(next, [&](const auto&, const auto&) { reported.set_value(); }, {.threads = 2});
}

TEST(CountEach, GivesALargeBoardAllTheThreadsAndThenGivesUpOnIt) {
    std::vector<std::string> told;
    const auto note = [&](const BoardEntry& entry, const CountResult& result) {
        told.push_back(entry.error    ? "error"
                       : result.total ? to_string(*result.total)
                                      : "stopped on " + std::to_string(result.threads));
    };
    EXPECT_EQ(count_each(boards_of_sizes({5, 21, 70, 6}), note,
                         {.method = Method::backtrack, .threads = 2}, {0.5}),
              Ending::exhausted);
    EXPECT_THAT(told, ElementsAre("10", "stopped on 2", "error", "4"));
}

TEST(CountEach, EndsAnEndlessBatchOnAStopOrAnException) {
    const auto endless = [] { return std::optional(BoardEntry{Board(5)}); };
    std::stop_source stop;
    EXPECT_EQ(count_each(endless, [&](const auto&, const auto&) { stop.request_stop(); },
                         {.threads = 2, .stop = stop.get_token()}),
              Ending::stopped);
    int calls = 0;
    const auto fail = [&](const auto&, const auto&) {
        throw std::out_of_range(std::to_string(++calls));
    };
    EXPECT_THROW(count_each(endless, fail, {.threads = 2}), std::out_of_range);
    EXPECT_EQ(calls, 1);
}

TEST(CountEach, ThrowsForWhatIsNoFaultOfABoard) {
    const auto never = [](const auto&, const auto&) { ADD_FAILURE(); };
    EXPECT_THROW(count_each(boards_of_sizes({8}), never, {.kernel = "mmx"}), Error);
    EXPECT_THROW(count_each(boards_of_sizes({8}), never, {}, {0}), Error);
    const auto disagree = [](const auto&, const auto&) -> CountResult {
        throw Error(ErrorCode::mismatch, "");
    };
    EXPECT_THROW(count_each(boards_of_sizes({8, 9}), never, {}, {.counter = disagree}), Error);
}

TEST(SolveEach, GoesOnPastABadBoardOfAText) {
    std::istringstream text("1 3 0 2\n1 9 0 2\na1 b2 c3 d4\n");
    std::vector<std::string> told;
    solve_each(read_each(text, {"t"}), [&](const BoardEntry& entry, const SolveResult& result) {
        told.push_back(entry.name + std::to_string(entry.line) +
                       (entry.error                                  ? " error"
                        : result.outcome == nqueens::Outcome::solved ? " solved"
                                                                     : " none"));
    });
    EXPECT_THAT(told, ElementsAre("t1 solved", "t2 error", "t3 none"));
}

TEST(CountEach, ReportsTheBoardsBeforeAnInputThatFails) {
    int read = 0;
    int told = 0;
    const auto next = [&] {
        if (++read == 20) throw std::out_of_range("input");
        return std::optional(BoardEntry{Board(6)});
    };
    EXPECT_THROW(count_each(next, [&](const auto&, const auto&) { ++told; }, {.threads = 3}),
                 std::out_of_range);
    EXPECT_EQ(told, 19);
}

TEST(ReadFiles, AStopEndsTheReadingOfAFileThatNeverMakesItWait) {
    const ScratchDir folder;
    const std::string file = folder.write("a", "n = 4\n");
    std::stop_source stop;
    stop.request_stop();
    const std::optional<BoardEntry> entry = read_files({file}, {.stop = stop.get_token()})();
    ASSERT_TRUE(entry && entry->error);
    EXPECT_THAT(entry->error->what(), testing::HasSubstr("stopped before the end"));
}

TEST(ReadFiles, GivesEachBoardOfEachFileAndGoesOnPastOneThatIsMissing) {
    const ScratchDir folder;
    const std::string two = folder.write("two", "1 3 0 2\n0 2 4 1 3\n");
    const NextBoard next = read_files({two, two + ".gone", two});
    std::vector<std::string> told;
    while (const std::optional<BoardEntry> entry = next()) {
        told.push_back(entry->source().substr(two.size()) + " " +
                       (entry->error ? "error" : std::to_string(entry->board.size())));
    }
    EXPECT_THAT(told, ElementsAre(":1 4", ":2 5", ".gone error", ":1 4", ":2 5"));
    EXPECT_FALSE(next());
}

class BatchCommand : public testing::Test {
  protected:
    BatchCommand() {
        folder_.write("one", ".Q..\n....\n....\n....\n");
        folder_.write("two", "Q...\n....\n....\n....\n\n..Q..\n.....\n.....\n.....\n.....\n");
        folder_.write("bad", ".Q..\n...\n....\n....\n\n..Q.\n....\n....\n....\n");
        folder_.write("hard", "n = 28\n");
    }

    std::string expect(const std::string& command, int exit_code, const std::string& out) {
        const Outcome outcome = shell("cd '" + folder_.path().string() + "'; " + command);
        EXPECT_EQ(outcome.out, out) << command;
        EXPECT_EQ(outcome.exit_code, exit_code) << command << '\n' << outcome.err;
        return outcome.err;
    }

    ScratchDir folder_;
};

TEST_F(BatchCommand, CountsAnyListOfSizes) {
    expect("nqueens count 4..5,8 6", 0, "4 2\n5 10\n8 92\n6 4\n");
    expect("nqueens 8 --batch", 0, "8 92\n");
    EXPECT_THAT(
        expect("nqueens 5,28,6 --method backtrack --time-limit-each 0.3s", 3, "5 10\n6 4\n"),
        HasSubstr("N = 28"));
    expect("nqueens 5,28,6 --method backtrack --time-limit 0.3s", 3, "5 10\n");
    for (const std::string wrong : {"4,,5", "4, 5", "4 33", "4 5 --queen 0,0", "4,5 --ledger x"}) {
        expect("nqueens count " + wrong, 2, "");
    }
}

TEST_F(BatchCommand, CountsEveryBoardOfEveryFile) {
    expect("nqueens count --board one --board two", 0, "1 one:1\n0 two:1\n2 two:6\n");
    expect("nqueens count --board one - one <two --block 4,4", 2,
           "error one:1\nerror <stdin>:1\n1 <stdin>:6\nerror one:1\n");
    expect("nqueens count --board two", 0, "0 two:1\n2 two:6\n");
    expect("nqueens count --board one", 0, "1\n");
    expect("nqueens count --board one --batch --ledger l", 0, "1 one:1\n");
}

TEST_F(BatchCommand, GoesOnPastABadOrASlowBoard) {
    const std::string slow = " --method backtrack --time-limit-each 0.3s";
    expect("nqueens count --board hard one" + slow, 3, "stopped hard:1\n1 one:1\n");
    const std::string err = expect("nqueens count --board bad gone hard one" + slow, 2,
                                   "error bad:1\n1 bad:6\nerror gone\nstopped hard:1\n1 one:1\n");
    EXPECT_THAT(err, HasSubstr("bad:2: "));
    EXPECT_THAT(err, HasSubstr("cannot read gone"));
    EXPECT_THAT(err, HasSubstr("5 boards: 2 done, 1 stopped, 2 errors"));
}

TEST_F(BatchCommand, MarksWhatTheTimeLimitLeftUndone) {
    expect(
        "nqueens count --board one hard two -t 1 --method backtrack --time-limit 0.3s | cut -d' ' "
        "-f1 | head -n 2",
        3, "1\nstopped\n");
    expect(
        "nqueens count --board $(yes hard | head -n 50) --method backtrack --time-limit 0.1s | "
        "uniq -c | tr -d ' '",
        3, "50stoppedhard:1\n");
}

TEST_F(BatchCommand, AnswersAStreamAsItComes) {
    expect(
        "coproc nqueens count --batch --board -; for i in 1 2; do echo 1 3 0 2 >&${COPROC[1]};"
        " read -t 20 -u ${COPROC[0]} line; echo $line; done",
        0, "1 <stdin>:1\n1 <stdin>:2\n");
}

TEST_F(BatchCommand, WritesOneHeaderAndACountOnlyWhenDone) {
    const std::string count =
        "nqueens count --board gone hard one --method backtrack --time-limit-each 0.3s";
    expect(count + " --format csv | cut -d, -f1-5,9", 2,
           "source,status,n,count,method,error\ngone,error,,,,cannot read gone: No such file or "
           "directory\n"
           "hard:1,stopped,28,,backtrack,\none:1,done,4,1,backtrack,\n");
    expect(count + " --format json | jq -c '[.source, .status, .count, has(\"error\")]'", 2,
           "[\"gone\",\"error\",null,true]\n[\"hard:1\",\"stopped\",null,false]\n[\"one:1\","
           "\"done\",\"1\",false]\n");
}

TEST_F(BatchCommand, KeepsFileNamesAsText) {
    const std::string files =
        R"(set -- '=1+1' '@a' '+b' ' =c' 'd,"e' '[f]' $'g\nh\e'; for f; do cp one "$f"; done; nqueens count --board "$@")";
    expect(files + " --board=-i --format csv | sed -E 's/,(done|error|status).*//'", 2,
           "source\n'=1+1:1\n'@a:1\n'+b:1\n' =c:1\n\"d,\"\"e:1\"\n[f]:1\n\"g\nh\x1b:1\"\n'-i\n");
    expect(files + " --format json | jq -j .source", 0,
           "=1+1:1@a:1+b:1 =c:1d,\"e:1[f]:1g\nh\x1b:1");
    expect(files + " | tail -n 1", 0, "1 g\\x0ah\\x1b:1\n");
}

TEST_F(BatchCommand, SolvesEachAndRanksTheExitCodes) {
    expect("nqueens solve --board one one --format fen", 0,
           "one:1: 1Q2/3Q/Q3/2Q1\none:1: 1Q2/3Q/Q3/2Q1\n");
    expect("nqueens solve --board two one | sed 2d", 1, "two:1: none\none:1: 1 3 0 2\n");
    expect("nqueens solve --board two hard --format algebraic | sed 2d", 2,
           "two:1: none\nhard:1: error\n");
    expect(
        "nqueens solve --batch --board one --base 1 --format json", 0,
        R"({"source":"one:1","status":"done","n":4,"solvable":true,"columns":[2,4,1,3],"base":1,"form":"grid"})"
        "\n");
    expect("nqueens solve --board one two --format csv | sed 4d", 1,
           "source,status,n,solvable,columns,error,id\none:1,done,4,true,1 3 0 "
           "2,,\ntwo:1,done,4,false,,,\n");
}

TEST_F(BatchCommand, RefusesByNameWhatCannotGoWithSeveralBoards) {
    for (const std::string option : {"--ledger l", "--estimate", "--format bfile", "--queen 3"}) {
        EXPECT_THAT(expect("nqueens count --board two " + option, 2, ""),
                    HasSubstr(option.substr(0, option.find(' '))));
    }
    EXPECT_THAT(expect("nqueens solve --board two --format svg", 2, ""), HasSubstr("svg"));
    EXPECT_THAT(expect("nqueens solve 8 --batch", 2, ""), HasSubstr("--batch"));
}

}  // namespace
}  // namespace nqueens::test
