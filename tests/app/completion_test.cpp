#include <gtest/gtest.h>

#include <string>

#include "support/process.hpp"

namespace nqueens::test {
namespace {

/// Runs `script` with a function `offers`, which prints what bash offers after its arguments.
std::string with_completion(const std::string& script) {
    return shell("source '" + program_path("apps/manual/nqueens.bash").string() + R"('
        compopt() { echo -n FILES; }
        offers() {
            COMP_WORDS=(nqueens "$@") COMP_CWORD=$#
            _nqueens nqueens "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
            echo "${COMPREPLY[*]}"
        }
        )" + script)
        .out;
}

TEST(BashCompletion, FindsTheCommandAndTheOption) {
    EXPECT_EQ(with_completion("offers -q li"), "list\n");
    EXPECT_EQ(with_completion("offers --le"), "--ledger\n");
    EXPECT_EQ(with_completion("offers --plan back"), "backtrack-1\n");
    EXPECT_EQ(with_completion("offers -q list 8 --format g"), "grid\n");
    EXPECT_EQ(with_completion("offers list --format = g"), "grid\n");
    EXPECT_EQ(with_completion("offers check --base ="), "0 1\n");
    EXPECT_EQ(with_completion("offers 8 --board ''"), "FILES\n");
}

TEST(BashCompletion, OffersValuesForEveryOptionThatTakesOne) {
    const std::string without_values = with_completion(R"sh(
        for command in $(offers '' | grep -o '\(^\| \)[a-z]\+'); do
            for option in $(nqueens $command -h | sed -nE 's/^ +(-., *)?(--[a-z-]+) [A-Z].*/\2/p'); do
                [[ $(offers $command $option '') == [^-]* ]] && echo -n . || echo $command $option
            done
        done)sh");
    EXPECT_GT(without_values.size(), 40U);
    EXPECT_EQ(without_values, std::string(without_values.size(), '.'));
}

}  // namespace
}  // namespace nqueens::test
