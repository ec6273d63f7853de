// Runs the `console` blocks of the manual, and compares what they print.

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

struct Example {
    std::string command;
    std::string output;
};

std::vector<Example> examples_in(const std::string& page) {
    std::vector<Example> examples;
    std::istringstream lines(page);
    bool in_console = false;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("```")) {
            in_console = line == "```console";
        } else if (in_console && line.starts_with("$ ")) {
            examples.push_back({line.substr(2), ""});
        } else if (in_console) {
            examples.at(examples.size() - 1).output += line + "\n";
        }
    }
    return examples;
}

std::vector<std::filesystem::path> pages_with_examples() {
    std::vector pages{source_dir() / "README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "docs")) {
        if (entry.path().extension() == ".md" && !examples_in(read_file(entry)).empty())
            pages.push_back(entry);
    }
    std::ranges::sort(pages);
    return pages;
}

class ManualPage : public testing::TestWithParam<std::filesystem::path> {};

TEST_P(ManualPage, HasExamplesThatPrintWhatTheyShow) {
    const ScratchDir folder;
    const std::vector<Example> examples = examples_in(read_file(GetParam()));
    EXPECT_FALSE(examples.empty());
    for (const Example& example : examples) {
        const Outcome outcome = shell("cd '" + folder.path().string() + "' && " + example.command);
        EXPECT_EQ(outcome.out, example.output) << example.command;
        EXPECT_EQ(outcome.err, "") << example.command;
    }
}

INSTANTIATE_TEST_SUITE_P(Docs, ManualPage, testing::ValuesIn(pages_with_examples()),
                         [](const auto& about) {
                             std::string name = about.param.stem();
                             std::erase(name, '-');
                             return name;
                         });

/// Many would run for hours, so this has each one's command and options checked by --help.
TEST(Docs, EveryOtherCommandInTheManualAndTheHelpIsUnderstood) {
    const Outcome outcome = shell("cd '" + source_dir().string() + R"sh('
        { sed -n '/^```sh/,/^```$/p' README.md docs/*.md
          for c in '' $(nqueens --help | sed -nE 's/^  ([a-z]+)  .*/\1/p'); do nqueens $c --help; done
        } | grep -oP '(^|\| |do ) *\Knqueens [^|>;#&)\\]*' | tr -d "\"'" | { set -f
        while read -r -a words; do "${words[@]}" --help >/dev/null </dev/null && echo -n .; done; })sh");
    EXPECT_EQ(outcome.err, "");
    EXPECT_GT(outcome.out.size(), 40U);
}

TEST(Docs, TheTableOfSequencesGivesTheirTerms) {
    // Each row's command stands for any size N, and its last cell has the terms for 4 to 8.
    const Outcome outcome =
        shell(R"sh(grep '^| A[0-9]' | while IFS='|' read -r _ _ _ command terms _; do
            command=${command//\`/}
            [[ $(${command/N/4..8} | cut -d' ' -f2 | xargs) == $(xargs <<<"${terms//,/}") ]] && echo -n .
        done)sh",
              read_file(source_dir() / "docs/questions.md"));
    EXPECT_EQ(outcome.out, "....");
}

TEST(Docs, TheScriptsOfTheBatchPageWork) {
    const std::string page = read_file(source_dir() / "docs/batches.md");
    const auto block = [&page](const std::string& language) {
        const std::size_t start = page.find("```" + language + "\n") + language.size() + 4;
        return page.substr(start, page.find("```", start) - start);
    };
    const std::string printed = shell("python3", block("python")).out;
    EXPECT_NE(page.find("It prints `" + printed.substr(0, printed.find('\n')) + "`"),
              std::string::npos)
        << printed;

    // With the first limit cut to nothing, the larger board is left for the second try.
    const ScratchDir folder;
    folder.write("boards/a b.txt", "n = 17\n");
    EXPECT_EQ(shell("cd '" + folder.path().string() + "'; sed s/10s/1ms/ | bash", block("sh")).out,
              "95815104 boards/a b.txt:1\n");
}

TEST(Docs, NameExactlyTheOptionsThatThereAre) {
    const std::string names = " | grep -oE -- '--[a-z][a-z-]+' | sort -u";
    const std::string in_help = shell(
                                    "{ nqueens --help; nqueens --help | sed -nE 's/^  ([a-z]+)  "
                                    ".*/\\1/p' | xargs -n 1 nqueens help; }" +
                                    names)
                                    .out;
    EXPECT_NE(in_help, "");
    EXPECT_EQ(shell("grep -v mpirun" + names, read_file(source_dir() / "docs/command-line.md")).out,
              in_help);
}

}  // namespace
}  // namespace nqueens::test
