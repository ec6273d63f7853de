// Ledgers hold values by unit number, so a released plan must number and value its units as it did
// on the day of its release. Each row of plans.tsv and units.tsv was written by that release. If a
// test here fails, the change needs a new plan, and never a new row in place of the old.

#include "pins/plans.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <string>

#include "count/plans.hpp"
#include "pins/backtrack.hpp"
#include "support/paths.hpp"

namespace nqueens::test {
namespace {

std::ifstream rows_of(const std::string& name) {
    std::ifstream file(source_dir() / "tests/pins" / name);
    std::string header;
    std::getline(file, header);
    return file;
}

class PinnedPlan : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Released, PinnedPlan,
                         testing::Values("backtrack-1", "split-1", "split-2"));

TEST_P(PinnedPlan, HasTheSameUnitsAtEverySize) {
    const std::map<std::string, PlanPin (*)(const OpenSquares&)> pins{
        {"backtrack-1", pin_of_backtrack_1},
        {"split-1", pin_of_split_1},
        {"split-2", pin_of_split_2}};
    std::ifstream rows = rows_of("plans.tsv");
    std::string plan;
    PlanPin pinned;
    int empty_boards = 0;
    for (int n = 0, blocks = 0;
         rows >> plan >> std::dec >> n >> blocks >> pinned.units >> std::hex >> pinned.hash;) {
        if (plan != GetParam()) continue;
        const PlanPin found = pins.at(plan)(pinned_board(n, blocks > 0));
        EXPECT_EQ(found.units, pinned.units) << n << " " << blocks;
        EXPECT_EQ(found.hash, pinned.hash) << n << " " << blocks;
        empty_boards += blocks == 0 ? 1 : 0;
    }
    EXPECT_EQ(empty_boards, 33);
}

TEST_P(PinnedPlan, ValuesUnitsOfLargeEmptyBoardsTheSame) {
    std::ifstream rows = rows_of("units.tsv");
    std::string plan;
    std::string value;
    int checked = 0;
    Unit unit = 0;
    for (int n = 0; rows >> plan >> n >> unit >> value;) {
        if (plan != GetParam()) continue;
        const Total found = unit_value(
            *find_plan(plan)->set_up(pinned_board(n, false), find_kernel(""), {}, {}).executor,
            unit);
        EXPECT_EQ(to_string(found), value) << n << " " << unit;
        ++checked;
    }
    EXPECT_GE(checked, 8);
}

}  // namespace
}  // namespace nqueens::test
