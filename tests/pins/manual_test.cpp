// Programs that follow the manual keep working, so its examples are run as they stand there.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

using testing::HasSubstr;

class ManualExample : public testing::Test {
  protected:
    static std::filesystem::path program(int number) {
        return program_path(fmt::format("tests/pins/library_example_{}", number));
    }

    /// The text of the first block of `language` that holds `words`.
    static std::string block(const std::string& page, const std::string& language,
                             const std::string& words) {
        const std::string text = read_file(source_dir() / "docs" / page);
        const std::string fence = "```" + language + "\n";
        const std::size_t start = text.rfind(fence, text.find(words)) + fence.size();
        return text.substr(start, text.find("```", start) - start);
    }

    [[nodiscard]] std::string output_of(const std::string& command,
                                        const std::string& input = "") const {
        const Outcome outcome =
            shell(fmt::format("cd '{}' && {}", folder.path().string(), command), input);
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        return outcome.out;
    }
    [[nodiscard]] std::string output_of(int example) const {
        return output_of(fmt::format("'{}'", program(example).string()));
    }

    ScratchDir folder;
};

TEST_F(ManualExample, Counts) { EXPECT_EQ(output_of(1), "666090624\n"); }

TEST_F(ManualExample, ListsSolvesAndChecks) {
    const std::string printed = output_of(2);
    EXPECT_THAT(printed, testing::StartsWith("3Q4/1Q6/4Q3/7Q/5Q2/Q7/2Q5/6Q1\n"));
    EXPECT_THAT(printed, HasSubstr("rows 0 and 2 share a column\n"));
}

/// Takes seconds, so the sanitizers' presets leave it out.
TEST_F(ManualExample, MakesTheWholeStandardRun) {
    folder.write("before.json",
                 read_file(source_dir() / "tests/fixtures/benchmarks/1.1.0-standard.json"));
    EXPECT_THAT(output_of(3), testing::ContainsRegex("split-2, 1 threads: [0-9.]+\n[0-9.]+ times"));
}

TEST_F(ManualExample, MergesShards) {
    EXPECT_EQ(output_of(4), "");
    EXPECT_EQ(output_of("nqueens merge ."), "14772512\n");
    EXPECT_FALSE(std::filesystem::exists(program(5))) << "an example has no test";
}

TEST_F(ManualExample, AddsUpALedgerWithoutNqueens) {
    folder.write("6.ledger", block("long-runs.md", "json", "nqueens-ledger"));
    EXPECT_EQ(output_of("nqueens merge 6.ledger --audit 5"), "4\n");
    EXPECT_EQ(output_of("python3 - 6.ledger", block("long-runs.md", "python", "def fnv")), "4\n");
}

}  // namespace
}  // namespace nqueens::test
