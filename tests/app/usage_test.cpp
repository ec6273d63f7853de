// What every command says of itself, and of a command line that is wrong.

#include <gmock/gmock.h>

#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

std::vector<std::string> words_in(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

/// Each command's options, but for those that all have.
std::map<std::string, std::string> own_options() {
    const std::string reading = " --base --from --ignore --queen-mark --block-mark --time-limit";
    const std::string board = " --board --queen --block" + reading;
    const std::string batch = " --results --batch --time-limit-each";
    return {{"count",
             "--method --plan --kernel --threads --by-square --unique --symmetric --verify "
             "--estimate --device --max-memory --ledger --shard --skip-damaged" +
                 batch + board},
            {"list", "--unique --symmetric --skip --limit --color --threads --kernel" + board},
            {"solve", "--color --threads" + batch + board},
            {"sample", "--limit --seed --color --threads --kernel" + board},
            {"check", "--partial --color" + reading},
            {"trace", "--limit --steps --color" + board},
            {"merge",
             "--audit --unique --skip-damaged --time-limit --kernel --threads "
             "--max-memory --device"},
            {"bench",
             "--threads --baseline --device --saved --fail-below --duration --warmup --runs "
             "--time-limit --method --plan --kernel"},
            {"selftest", "--device"},
            {"info", "--kernels"}};
}

TEST(Help, ListsEachCommandWithASummary) {
    std::vector<std::string> commands;
    for (const auto& [command, options] : own_options()) commands.push_back(command);
    EXPECT_THAT(
        words_in(shell(R"(nqueens --help | sed -nE 's/^  ([a-z]+)  +[A-Z].{10,}/\1/p')").out),
        testing::UnorderedElementsAreArray(commands));
    EXPECT_EQ(shell("nqueens help").out, shell("nqueens --help").out);
}

TEST(Help, DescribesExactlyTheOptionsOfItsCommand) {
    // An option's line, joined to the next if its description starts there.
    const std::string described =
        R"( | sed -nE '/^ +(-., *)?--/{/[^ ,]  +[A-Z].* /!N;)"
        R"( s/^ +(-., *)?(--[a-z-]+)( [^ ]+)?[ \n]+[A-Z][a-z]+[ ,].*/\2/p}')";
    for (const auto& [command, options] : own_options()) {
        const std::string all =
            options + " --format --help --progress --no-progress --verbose --quiet --log-file";
        const Outcome help = shell("nqueens " + command + " --help");
        EXPECT_EQ(help.exit_code, 0);
        EXPECT_EQ(help.err, "");
        EXPECT_THAT(words_in(shell("cat" + described, help.out).out),
                    testing::UnorderedElementsAreArray(words_in(all)))
            << help.out;
        EXPECT_THAT(help.out, testing::ContainsRegex("Examples:\n.*nqueens " + command));
        EXPECT_EQ(shell("nqueens help " + command).out, help.out);
    }
    EXPECT_EQ(shell("nqueens 8 -t 0 --help").out, shell("nqueens count -h").out);
}

void expect_usage_error(const std::string& arguments, const std::string& message) {
    const Outcome outcome = shell("nqueens " + arguments, "1 3 0 2\n");
    EXPECT_EQ(outcome.exit_code, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_EQ(outcome.err, "nqueens: " + message + "\n") << arguments;
}

TEST(MistypedOption, IsNamedInEveryCommandAndPlace) {
    for (const auto& [command, options] : own_options()) {
        const std::string message =
            "there is no option '--thread'; see 'nqueens " + command + " --help'";
        for (const std::string& arguments :
             {command + " --thread", command + " --thread 2", command + " 8 --thread x",
              command + " --thread 2 --format nonsense", "--thread 2 " + command + " 8",
              command + " --thread --help", command + " --thread --format"}) {
            expect_usage_error(arguments, message);
        }
    }
    for (const std::string typed : {"--thread", "--thread=2", "-x", "-verbose", "-format"}) {
        expect_usage_error("count --board - " + typed + " 2",
                           "there is no option '" + typed + "'; see 'nqueens count --help'");
    }
    expect_usage_error("list 8 -thread 2", "-thread: 'hread' is not a whole number from 1 to 4096");
    expect_usage_error("--version --bogus", "--version stands alone, without '--bogus'");
}

TEST(MistypedOption, IsNeverTakenForAFileName) {
    expect_usage_error("8 --ledger --verify",
                       "--ledger: '--verify' is an option, where a name must stand");
}

TEST(SecondBoard, IsRefusedByEveryCommandThatTakesOne) {
    for (const std::string command : {"list", "sample", "trace"}) {
        for (const std::string boards : {" --board gone --board -", " --board - gone"}) {
            expect_usage_error(command + boards,
                               "--board is given 2 times, but this command reads one such file");
        }
    }
    for (const std::string option : {"--by-square", "--ledger no/such", "--estimate"}) {
        const Outcome outcome = shell("nqueens count --board - --board - " + option, "1 3 0 2\n");
        EXPECT_EQ(outcome.exit_code, 2);
        EXPECT_THAT(outcome.err,
                    testing::StartsWith("nqueens: " + words_in(option)[0] + " takes "));
    }
}

}  // namespace
}  // namespace nqueens::test
