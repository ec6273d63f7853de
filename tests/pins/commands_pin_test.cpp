// Scripts written against release 1.0.0 keep working: its transcripts must replay unchanged.

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <sstream>
#include <string>

#include "support/paths.hpp"
#include "support/process.hpp"

namespace nqueens::test {
namespace {

/// JSON may gain keys, so this takes those out of `line` that `released` does not have.
std::string without_new_keys(const std::string& line, const std::string& released) {
    if (!line.starts_with('{') || !released.starts_with('{')) return line;
    const auto object = nlohmann::ordered_json::parse(line);
    const auto old = nlohmann::ordered_json::parse(released);
    EXPECT_EQ(object.dump(), line) << "the spacing or the spelling of a value has changed";
    nlohmann::ordered_json kept;
    for (const auto& [key, value] : object.items()) {
        if (old.contains(key) || key == "count") kept[key] = value;
    }
    return kept.dump();
}

class ReleasedCommands : public testing::TestWithParam<std::string> {};

TEST_P(ReleasedCommands, KeepTheirOutputAndExitCodes) {
    const auto pins = source_dir() / "tests/pins";
    const auto transcript = pins / "commands" / (GetParam() + ".txt");
    std::istringstream released(read_file(transcript));
    std::istringstream now(
        shell("'" + (pins / "replay").string() + "' '" + transcript.string() + "'").out);
    std::string command;
    std::string line;
    for (std::string expected; std::getline(released, expected);) {
        if (expected.starts_with("$ ")) command = expected;
        ASSERT_TRUE(std::getline(now, line)) << command;
        ASSERT_EQ(without_new_keys(line, expected), expected) << command;
    }
    EXPECT_FALSE(command.empty());
    EXPECT_FALSE(std::getline(now, line)) << line;
}

INSTANTIATE_TEST_SUITE_P(Pins, ReleasedCommands,
                         testing::Values("count", "ledgers", "boards", "machine", "errors"),
                         [](const auto& about) { return about.param; });

}  // namespace
}  // namespace nqueens::test
