// Batches that resume from a results file, and the ids of their boards.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <chrono>
#include <csignal>
#include <random>
#include <thread>

#include "ledger/ledgers.hpp"
#include "ledger/record.hpp"
#include "nqueens/batch.hpp"
#include "support/process.hpp"

namespace nqueens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Results : public testing::Test {
  protected:
    [[nodiscard]] Outcome run(const std::string& commands) const {
        return shell(fmt::format("cd '{}' && {}", folder.path().string(), commands));
    }
    [[nodiscard]] std::string kept() const { return text_or_nothing(path); }

    /// Counts the boards with a queen in each of these columns of the top row of eight, and gives
    /// the columns that were not found in the file. `after_first` interferes.
    std::vector<int> counted(
        const std::vector<int>& columns, CountOptions options = {},
        const std::function<void()>& after_first = [] {}) {
        std::size_t taken = 0;
        const auto next = [&]() -> std::optional<BoardEntry> {
            if (taken == 1) after_first();
            if (taken == columns.size()) return std::nullopt;
            Board board(8);
            board.place({0, columns[taken++]});
            return BoardEntry{board};
        };
        std::vector<int> anew;
        const auto counter = [&](const Board& board, const CountOptions& own) {
            anew.push_back(board.queens().at(0).column);
            return count(board, own);
        };
        const auto on_result = [&](const BoardEntry& entry, const CountResult& result) {
            EXPECT_EQ(result.total, count(entry.board, {.threads = 1}).total);
        };
        options.threads = options.threads.value_or(1);
        count_each(next, on_result, options,
                   {.counter = counter,
                    .results = path,
                    .on_warning = [this](const std::string& text) { warnings.push_back(text); }});
        return anew;
    }

    /// Expects a batch to be refused with this file, and to leave it as it is.
    void expect_refusal(const std::string& text, int exit_code, const std::string& cause) const {
        folder.write("r", text);
        const Outcome outcome = run("nqueens 4..6 --results r");
        EXPECT_EQ(outcome.exit_code, exit_code) << text;
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(kept(), text);
    }

    /// Writes boards that all differ, each with an id, to the file "boards".
    void write_boards(int how_many) const {
        std::string text;
        for (int i = 0; i < how_many; ++i) {
            text += fmt::format(R"({{"id":{},"n":11,"queens":[[0,{}]],"blocks":[[{},{}]]}})"
                                "\n",
                                i, i % 11, 1 + i / 121, i / 11 % 11);
        }
        folder.write("boards", text);
    }

    ScratchDir folder;
    std::filesystem::path path = folder.path() / "r";
    std::vector<std::string> warnings;
};

TEST_F(Results, AreUsedAgainForTheSameBoardWhereverItStands) {
    EXPECT_THAT(counted({0, 1, 2, 1}), ElementsAre(0, 1, 2));
    const std::string finished = kept();
    EXPECT_THAT(counted({0, 1, 2, 1}), IsEmpty());
    EXPECT_EQ(kept(), finished);
    EXPECT_THAT(counted({3, 2, 7, 0}), ElementsAre(3, 7));
    EXPECT_EQ(run("for b in '--queen 0,0 --block 1,2' '--block 0,0'; do nqueens 8 $b --results r; "
                  "done; nqueens 9 --queen 0,0 --results r")
                  .out,
              "4\n88\n28\n");
    EXPECT_EQ(ended_lines(kept()).size(), 9U);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Results, AreUsedAgainOnlyForTheSameQuestion) {
    std::string first;
    for (const std::string again : {"", " -t 1 --kernel scalar --max-memory 1G"}) {
        const Outcome outcome =
            run("for q in '' --unique '--symmetric half' '--symmetric quarter' --verify '--method "
                "split' "
                "'--plan split-1'; do nqueens 4,12 $q --results r --format json" +
                again + "; done");
        if (first.empty()) first = outcome.out;
        EXPECT_EQ(outcome.out, first);
        EXPECT_EQ(ended_lines(kept()).size(), 15U);
    }
    EXPECT_EQ(run("nqueens solve 12 --results r").out, run("nqueens solve 12").out);
    EXPECT_EQ(ended_lines(kept()).size(), 16U);
}

TEST_F(Results, LeaveTheOutputAndTheExitCodeAsTheyAreWithout) {
    folder.write("some", "Q...\n....\n....\n....\n\nn = 6\n");
    for (const std::string command :
         {"8", "4..8 --unique --format json", "9 --verify --format json", "6 --format bfile",
          "count --board some gone --format json", "solve --board some --format csv",
          "solve --board some --base 1 --format json", "solve 3", "solve 0", "solve 9 --format fen",
          "solve 2000"}) {
        const std::string timeless = R"( | sed -E 's/"seconds":[^,]*//')";
        const Outcome without = run(fmt::format("nqueens {} -t 1{}", command, timeless));
        for (int time = 0; time < 2; ++time) {
            const Outcome with =
                run(fmt::format("nqueens {} -t 1 --results r{}", command, timeless));
            EXPECT_EQ(with.out, without.out) << command;
            EXPECT_EQ(with.exit_code, without.exit_code) << command;
        }
    }
}

TEST_F(Results, ABoardThatRanOutOfTimeIsTriedAgain) {
    const std::string count = "nqueens 5,15 --method backtrack --kernel scalar --results r";
    EXPECT_EQ(
        run("nqueens 5 --method backtrack --results r; " + count + " --time-limit-each 1ms").out,
        "10\n5 10\n");
    EXPECT_EQ(ended_lines(kept()).size(), 2U);
    EXPECT_EQ(run("nqueens 5,15 --method backtrack --results r").out, "5 10\n15 2279184\n");
}

TEST_F(Results, AreKeptBeforeTheirTurnAndFromOneWriterOnly) {
    folder.write("boards", "{\"n\":28}\n{\"n\":6}\n");
    const std::string count = "nqueens count --board boards -t 2 --method backtrack --results r";
    Process first(fmt::format("cd '{}' && exec {}", folder.path().string(), count));
    ASSERT_TRUE(eventually([this] { return ended_lines(kept()).size() == 2; }));
    const Outcome second = run(count);
    EXPECT_EQ(second.exit_code, 2);
    EXPECT_THAT(second.err, HasSubstr("in use"));
    first.send(SIGKILL);
    EXPECT_EQ(first.wait().out, "");
    EXPECT_EQ(run("jq -r 'select(.status) | .count, .source' r").out, "4\nboards:2\n");
}

TEST_F(Results, ATornLastLineIsDropped) {
    counted({0, 1});
    const std::string whole = kept();
    const std::size_t last = whole.rfind('\n', whole.size() - 2) + 1;
    for (std::size_t cut = last + 1; cut < whole.size() - 1; cut += 3) {
        folder.write("r", whole.substr(0, cut) + (cut % 2 == 0 ? "" : "\r\n"));
        warnings.clear();
        EXPECT_THAT(counted({0, 1}), ElementsAre(1)) << cut;
        EXPECT_THAT(warnings, ElementsAre(HasSubstr("r:3: the last record is torn")));
        EXPECT_EQ(ended_lines(kept()).size(), 3U);
    }
    folder.write("r", whole.substr(0, whole.size() - 1));
    EXPECT_THAT(counted({0, 1, 2}), ElementsAre(2));
    EXPECT_THAT(counted({0, 1, 2}), IsEmpty());
}

TEST_F(Results, DamageElsewhereIsRefusedWithItsLine) {
    counted({0, 1});
    const std::string whole = kept();
    const std::vector lines = ended_lines(whole);
    for (std::size_t at = lines[0].size(); at + 1 < lines[0].size() + lines[1].size(); ++at) {
        std::string changed = whole;
        changed[at] ^= 1;
        folder.write("r", changed);
        EXPECT_THAT([&] { counted({1}); }, testing::ThrowsMessage<Error>(HasSubstr("r:2: ")));
    }
    expect_refusal(whole + "junk\n", 4, "r:4: the record is damaged");
    expect_refusal(lines[0] + lines[1].substr(0, 40) + "\n" + lines[2], 4, "r:2: ");
    std::string other = lines[1].substr(0, lines[1].rfind(','));
    other.replace(other.find(R"("count":"4")"), 11, R"("count":"5")");
    expect_refusal(whole + ledger::sealed("", other) + "\n", 4, "r:4: an earlier record");
}

TEST_F(Results, AFileThatIsNotOursIsNeverWritten) {
    for (const std::string text : {"my thesis", "\n", "{\"n\":7}\n", "{"})
        expect_refusal(text, 2, "not a results file");
    expect_refusal(run("nqueens 6 --ledger l >/dev/null; cat l").out, 2, "not a results file");
    expect_refusal("{\"format\":\"nqueens-results\",\"version\":2}\n", 2, "newer nqueens");

    folder.write("r", "");
    counted({0});
    const std::string ours = kept();
    for (const std::string arguments :
         {"8 --results r >>r", "8 >>r", "8 --log-file r", "8 --ledger r",
          "count --board r --results r", "8 --results .", "8 --results /dev/null",
          "8 --results no/r", "8 --results n --estimate", "8 --results n --by-square",
          "8 --results n --ledger n2"}) {
        EXPECT_EQ(run("nqueens " + arguments).exit_code, 2) << arguments;
    }
    EXPECT_EQ(kept(), ours);
    EXPECT_EQ(run("ls").out, "l\nr\n");
}

TEST_F(Results, AFullDiskIsAnErrorAndKeepsWholeRecords) {
    write_boards(40);
    const std::string count = "nqueens count --board boards";
    const Outcome full = run("ulimit -f 2 && " + count + " --results r");
    EXPECT_EQ(full.exit_code, 5);
    EXPECT_THAT(full.err, HasSubstr("make room"));
    const std::string before = kept();
    EXPECT_THAT(before, testing::EndsWith("\"}\n"));
    EXPECT_EQ(run(count + " --results r").out, run(count).out);
    EXPECT_THAT(kept(), testing::StartsWith(before));
}

TEST_F(Results, AFileThatIsChangedMeanwhileIsAnErrorAndIsLeftAlone) {
    for (const std::string mishap : {"rm r", "sed -i 2d r", "truncate -s -9 r", "printf mine >r"}) {
        for (const std::vector<int>& columns : {std::vector{0}, {0, 1}}) {
            std::filesystem::remove(path);
            std::string left;
            const auto interfere = [&] { left = run(mishap + "; cat r").out; };
            EXPECT_THAT([&] { counted(columns, {}, interfere); },
                        fails_with(ErrorCode::system, "during the batch"));
            EXPECT_EQ(kept(), left) << mishap;
        }
    }
}

TEST_F(Results, OfFormat1AlwaysOpen) {
    const std::string fixture = read_file(source_dir() / "tests/fixtures/results/version-1.jsonl");
    // Joined, and with the line ends of Windows.
    for (const std::string change : {"cat", "cat - r", "sed 's/^/ /; s/$/\\r/'"}) {
        folder.write("r", fixture);
        ASSERT_EQ(run(change + " <r >changed; mv changed r").exit_code, 0);
        const std::string before = kept();
        EXPECT_EQ(run("exec 2>&1; r='--results r'; nqueens 8 $r; nqueens 8 --unique --verify $r "
                      "--format json | "
                      "jq -c '[.classes[], .verified_by]'; nqueens 12 --symmetric quarter $r; "
                      "nqueens 8 --symmetric half $r; "
                      "nqueens 8 --queen 0,0 --block 1,4 --method split --plan split-1 $r; "
                      "nqueens solve 6 --queen 0,1 $r; nqueens solve -q 3 $r")
                      .out,
                  "92\n[\"0\",\"0\",\"1\",\"11\",\"split\"]\n8\n4\n3\n1 3 5 0 2 4\n");
        EXPECT_EQ(kept(), before) << change;
    }
}

TEST_F(Results, TwoHundredKillsLoseNothingAndRepeatNothing) {
    constexpr int boards = 200;
    write_boards(boards);
    const std::string count = "nqueens count --board boards --format json -t 2";
    const std::string answers = "jq -c '[.source, .id, .status, .count]'";
    const std::string never_stopped = run(count + " | " + answers).out;
    ASSERT_EQ(ended_lines(never_stopped).size(), std::size_t{boards});
    std::mt19937 random(24);
    for (int kills = 0; kills < 200 && !HasFailure();) {
        std::filesystem::remove(path);
        std::vector<std::string> printed;
        for (Outcome outcome; outcome.exit_code != 0; printed.push_back(outcome.out)) {
            const std::string before = kept();
            Process process(
                fmt::format("cd '{}' && exec {} --results r", folder.path().string(), count));
            // Most kills wait for new work, so that they fall in it however busy the machine is.
            const bool waits = random() % 4 != 0 && ended_lines(before).size() <= boards;
            const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
            std::error_code missing;
            while (waits && std::chrono::steady_clock::now() < deadline &&
                   (std::filesystem::file_size(path, missing) == before.size() || missing)) {
                std::this_thread::sleep_for(std::chrono::microseconds(200));
            }
            std::this_thread::sleep_for(
                std::chrono::microseconds(random() % (waits ? 3000 : 15000)));
            if (ended_lines(before).size() <= boards) process.send(SIGKILL);
            outcome = process.wait();
            ASSERT_TRUE(outcome.signal == SIGKILL || outcome.exit_code == 0) << outcome.err;
            kills += outcome.signal == SIGKILL ? 1 : 0;
            ASSERT_TRUE(kept().starts_with(before.substr(0, before.rfind('\n') + 1)));
        }
        // Each line has its own time, so one that was printed and then counted again would differ.
        for (const std::string& part : printed) ASSERT_TRUE(printed.back().starts_with(part));
        EXPECT_EQ(shell(answers, printed.back()).out, never_stopped);
        EXPECT_EQ(ended_lines(kept()).size(), boards + 1U);
    }
}

TEST(BoardId, ComesBackInEveryRecord) {
    const std::string one = R"({"id":"a \"b\"","n":4,"columns":[1,3,0,2]})"
                            "\n";
    const std::string more = one + R"({"n":4,"columns":[1,3,0,2]})"
                                   "\n"
                                   R"({"id":-7,"n":3})"
                                   "\n";
    for (const std::string command : {"count --board -", "solve --board -", "check"}) {
        const std::string ids = "nqueens " + command + " --format json | jq -c .id";
        EXPECT_EQ(shell(ids, one).out, R"("a \"b\"")"
                                       "\n")
            << command;
        EXPECT_EQ(shell(ids, more).out, R"("a \"b\"")"
                                        "\nnull\n-7\n")
            << command;
    }
    EXPECT_EQ(shell("nqueens count --board - --queen 3,3 --format json | jq -c '[.status, .id]' | "
                    "tail -n 1",
                    more)
                  .out,
              "[\"error\",-7]\n");
}

TEST(BoardId, StaysTextInASpreadsheet) {
    std::string boards;
    std::string cells = "id\n";
    for (const auto& [id, cell] : std::vector<std::pair<std::string, std::string>>{
             {R"("=1+1")", "'=1+1"},
             {R"("@a")", "'@a"},
             {R"("-2")", "'-2"},
             {R"("007")", "'007"},
             {R"("1e5")", "'1e5"},
             {R"("3/4")", "'3/4"},
             {"1234567890123456789", "'1234567890123456789"},
             {R"("a\"b")", R"("a""b")"},
             {R"("MAR1")", "'MAR1"},
             {R"("3-June")", "'3-June"},
             {R"("True")", "'True"},
             {R"("market1")", "market1"},
             {R"("42")", "42"},
             {"-42", "-42"},
             {R"("8-queens")", "8-queens"}}) {
        boards += R"({"n":4,"id":)" + id + "}\n";
        cells += cell + "\n";
    }
    for (const std::string command : {"count", "solve"})
        EXPECT_EQ(shell("nqueens " + command +
                            " --board - --format csv | sed -E 's/,(cpu|device)$//; s/.*,//'",
                        boards)
                      .out,
                  cells);
}

}  // namespace
}  // namespace nqueens::test
