// Runs the `console` blocks of the manual, and compares what they print.

#include <gtest/gtest.h>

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

TEST(Docs, ExamplesPrintWhatTheyShow) {
    for (const std::string page : {"README.md", "docs/command-line.md", "docs/batches.md",
                                   "docs/teaching.md", "docs/questions.md"}) {
        const ScratchDir folder;
        const std::vector<Example> examples = examples_in(read_file(source_dir() / page));
        EXPECT_GE(examples.size(), 3U) << page;
        for (const Example& example : examples) {
            const Outcome outcome =
                shell("cd '" + folder.path().string() + "' && " + example.command);
            EXPECT_EQ(outcome.out, example.output) << page << ": " << example.command;
            EXPECT_EQ(outcome.err, "") << page << ": " << example.command;
        }
    }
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

TEST(Docs, NameEveryOptionOfEveryCommand) {
    const std::string page = read_file(source_dir() / "docs/command-line.md");
    std::istringstream options(shell("for c in $(nqueens --help | sed -n '/^Commands:/,/^$/s/^  "
                                     "\\([a-z]*\\).*/\\1/p'); do nqueens $c --help; done"
                                     " | grep -o -- '--[a-z-]*' | sort -u")
                                   .out);
    int seen = 0;
    for (std::string option; options >> option; ++seen)
        EXPECT_NE(page.find(option), std::string::npos) << option;
    EXPECT_GE(seen, 25);
}

}  // namespace
}  // namespace nqueens::test
