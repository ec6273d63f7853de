#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "count/plans.hpp"
#include "methods/split/rings/ring_executor.hpp"
#include "nqueens/count.hpp"
#include "support/kernels.hpp"
#include "support/plans.hpp"
#include "support/reference.hpp"

namespace nqueens::split {
namespace {

class Rings : public test::KernelTest {
  protected:
    static std::vector<Total> values(int n, const Tuning& tuning = {}, Resources offered = {}) {
        return test::unit_values(RingExecutor(n, kernel(), offered, tuning));
    }
};
NQUEENS_FOR_EVERY_KERNEL(Rings);

/// The units' values from a list of all the solutions, with no shape and no join.
std::vector<Total> ring_units_by_listing(int n) {
    std::map<std::array<Lines, 4>, Total> of_cell;
    for (const Columns& solution : test::naive_solutions(Board(n))) {
        std::array<Lines, 4> cell{};
        for (int row = 0; row < n; ++row) {
            if ((row + solution[row]) % 2 != 0) continue;
            cell[row % 2] |= 1U << row / 2;
            cell[2 + row % 2] |= 1U << solution[row] / 2;
        }
        ++of_cell[cell];
    }
    const RingNumbering numbering(n);
    std::vector<Total> values(numbering.units());
    for (Unit unit = 0; unit < numbering.units(); ++unit) {
        const RingBox box = numbering.box_of(numbering.at(unit));
        const RingSplit& split = numbering.splits()[box.split];
        const auto rank = [&](Parity parity, Lines set) {
            const std::vector<Bracelet>& all = split.bracelets[parity];
            const auto has = [set](const Bracelet& some) {
                return std::ranges::count(some, set) > 0;
            };
            return static_cast<int>(std::ranges::find_if(all, has) - all.begin());
        };
        for (const auto& [cell, solutions] : of_cell) {
            const By<Parity, int> rows{rank(even, cell[0]), rank(odd, cell[1])};
            const By<Parity, int> columns{rank(even, cell[2]), rank(odd, cell[3])};
            const auto is_in = [&](Parity p) {
                return columns[p] >= box.columns[p].first && columns[p] < box.columns[p].end;
            };
            if (rows == box.rows && is_in(even) && is_in(odd))
                values[unit] += solutions * split.weight(rows, columns);
        }
    }
    return values;
}

TEST_P(Rings, AgreeWithTheNaiveSearchOnEachUnit) {
    for (int n = least_size_with_bracelets; n <= 10; ++n)
        EXPECT_EQ(values(n), ring_units_by_listing(n)) << n;
}

TEST_P(Rings, GiveThePublishedTotalsByEitherJoin) {
    for (const Tuning::Join join : {Tuning::Join::best, Tuning::Join::keyed, Tuning::Join::lanes}) {
        for (int n = least_size_with_bracelets; n <= 14; ++n) {
            EXPECT_EQ(test::plan_total(RingExecutor(n, kernel(), {}, {.join = join})),
                      test::published_total(n))
                << n;
        }
    }
}

TEST_P(Rings, KeepEachUnitsValueWhateverThePartsLotsAndCache) {
    for (const int n : {12, 13, 14}) {
        const std::vector expected = test::unit_values(RingExecutor(n, Kernel(), {}));
        for (const Tuning::Join join : {Tuning::Join::keyed, Tuning::Join::lanes}) {
            EXPECT_EQ(values(n, {.join = join, .most_cells = 100}), expected);
            EXPECT_EQ(values(n, {.join = join, .most_placements = 60}), expected);
            EXPECT_EQ(values(n, {.join = join, .narrow_cell_limit = 2}), expected);
            EXPECT_EQ(values(n, {.join = join}, {.memory_bytes = 1}), expected);
        }
        EXPECT_GT(RingExecutor(n, kernel(), {}, {.most_cells = 100}).parts(0), 1U);
        const RingSplit split(n, (n + 3) / 4);
        EXPECT_LT(RingLayout(split, 0, {.most_placements = 60}).colours[dark].table_rows,
                  RingLayout(split, 0, {}).colours[dark].table_rows);
    }
}

TEST_P(Rings, NeverWrapASumOfProducts) {
    constexpr std::size_t side = 320;
    Lookups lookups{std::vector<Lookups::Row>(17, {{}, 2}), {}, {side, side}};
    lookups.columns[3].resize(side);
    std::vector<NarrowCell> spare;
    for (const NarrowCell cell : {2047, 2048, 32768, 65535}) {
        const std::vector<NarrowCell> darks(side, cell), lights(side, 4095);
        const auto sum = [&](std::uint64_t limit) {
            return join_kernel_for(kernel()).on<NarrowCell>().sum({darks.data(), lights.data()},
                                                                  lookups, limit, spare);
        };
        EXPECT_EQ(sum(UINT64_MAX), Total{cell} * 4095 * 17 * 2 * side * 8);
        EXPECT_THROW(sum(cell), CellOverflow);
    }
}

TEST(RingPlan, CountsEighteenRowsOnFewThreadsAndOnMany) {
    const CountResult few = count(Board(18), {.threads = 2});
    EXPECT_EQ(few.plan, "split-2");
    EXPECT_EQ(few.total, test::published_total(18));
    EXPECT_EQ(count(Board(18), {.threads = 8}).signature, few.signature);
}

// The smallest board with more than one block of columns.
TEST(RingPlan, CountsTwentyRows) { EXPECT_EQ(count(Board(20)).total, test::published_total(20)); }

TEST(RingPlan, IsTheDefaultOnEmptyBoardsFromEighteenRows) {
    Board blocked(18);
    blocked.block({0, 1});
    EXPECT_EQ(fastest_plan(Method::split, open_squares(Board(17))).name, "split-1");
    EXPECT_EQ(fastest_plan(Method::split, open_squares(blocked)).name, "split-1");
    EXPECT_EQ(&fastest_plan(Method::split, open_squares(Board(18))), find_plan("split-2"));
    EXPECT_EQ(find_plan("split-2", "abacus"), nullptr);
}

TEST(RingPlan, HasTheUnitsOfTheFirstPlanWhereItHasNoBracelets) {
    Board blocked(12);
    blocked.block({0, 1});
    for (const Board& board : {Board(0), Board(3), blocked}) {
        EXPECT_EQ(count(board, {.plan = "split-2"}).signature,
                  count(board, {.plan = "split-1"}).signature);
    }
}

// Each pair of sets along an axis is joined at a place that has its shape, up to a reflection.
TEST(RingPlan, JoinsEveryShapeSomewhere) {
    const auto shape = [](By<Parity, Lines> lines, Parity of_table) {
        std::vector<int> at;
        for (int line = 0; line < 32; ++line) {
            if ((lines[line % 2 == 0 ? even : odd] >> line / 2 & 1) != 0) at.push_back(line);
        }
        std::set<std::pair<int, bool>> forward, backward;
        for (const int line : at) {
            forward.emplace(line - at.front(), line % 2 == first_line(of_table));
            backward.emplace(at.back() - line, line % 2 == first_line(of_table));
        }
        return std::min(forward, backward);
    };
    for (const int n : {16, 17, 31, 32}) {
        const RingSplit split(n, n / 4 + 1);
        for (const int rank : {0, 3, static_cast<int>(split.bracelets[odd].size()) - 1}) {
            const By<Parity, Block> box{Block{0, 1}, Block{rank, rank + 1}};
            const Axis axis(split, dark, even, box, box);
            for (const Lines evens : split.bracelets[even][0]) {
                for (const Lines odds : split.bracelets[odd][rank]) {
                    const auto [table, probes] = axis.pair_for({evens, odds});
                    ASSERT_EQ(shape({axis.table.sets[table], axis.probes.sets[probes]}, even),
                              shape({evens, odds}, even));
                    ASSERT_TRUE(axis.table.edges[table] || !axis.probes.edges[probes]);
                }
            }
        }
    }
}

TEST(RingPlan, PreparesAllThatItsUnitsReadWhereThreadsAreMany) {
    for (const int n : {14, 15, 16}) {
        const RingExecutor plan(n, find_kernel(""), {64, std::uint64_t{1} << 36});
        for (std::uint64_t i = 0; i < plan.preparations(); ++i) plan.prepare(i, {});
        const std::uint64_t prepared = plan.cache().bytes();
        EXPECT_EQ(test::plan_total(plan), test::published_total(n));
        EXPECT_EQ(plan.cache().bytes(), prepared) << n;
    }
}

TEST(RingPlan, OrdersEveryUnitExactlyOnce) {
    for (const int n : {5, 18, 20, 21, 24}) {
        for (const Resources offered :
             {Resources{1, 1}, {1, 200 << 20}, {2}, {64, std::uint64_t{1} << 36}}) {
            const RingExecutor plan(n, find_kernel(""), offered);
            std::vector<int> times(plan.units());
            for (auto unit = plan.next_unit({}); unit; unit = plan.next_unit(unit))
                ASSERT_EQ(times.at(*unit)++, 0);
            EXPECT_EQ(std::ranges::count(times, 1), plan.units()) << n;
        }
    }
}

TEST(RingPlan, HasAThousandUnitsFromN20AndFitsItsMemory) {
    for (int n = 20; n <= 29; ++n) {
        const RingExecutor plan(n, find_kernel(""), {1, std::uint64_t{1} << 40});
        EXPECT_GE(plan.units(), 1000U) << n;
        EXPECT_LE(plan.resources().memory_bytes, std::uint64_t{1} << 30) << n;
    }
}

}  // namespace
}  // namespace nqueens::split
