#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <set>

#include "methods/backtrack/backtrack_executor.hpp"
#include "methods/split/tiles/tile_executor.hpp"
#include "support/kernels.hpp"
#include "support/plans.hpp"
#include "support/reference.hpp"

namespace nqueens::split {
namespace {

using test::plan_total;
using test::unit_values;
using Join = Tuning::Join;

class ColourSplit : public test::KernelTest {
  protected:
    static std::vector<Total> values(const Board& board, const Tuning& tuning = {},
                                     Resources resources = {}) {
        return unit_values(TileExecutor(open_squares(board), kernel(), resources, tuning));
    }
    static Total total(const Board& board, const Tuning& tuning = {}) {
        return plan_total(TileExecutor(open_squares(board), kernel(), {}, tuning));
    }
};
NQUEENS_FOR_EVERY_KERNEL(ColourSplit);

/// Lines that keep only their dark squares, and lines that keep only their light ones.
struct Colouring {
    std::uint32_t dark_rows, dark_columns;
};

/// A board whose rows each have one colour: a row set. With the columns too it is a single cell.
Board coloured_board(int n, Colouring colouring, bool single_cell) {
    Board board(n);
    for (int i = 0; i < n * n; ++i) {
        const Square square{i / n, i % n};
        const std::uint32_t is_dark = (square.row + square.column + 1) % 2;
        if ((colouring.dark_rows >> square.row & 1) != is_dark ||
            (single_cell && (colouring.dark_columns >> square.column & 1) != is_dark)) {
            board.block(square);
        }
    }
    return board;
}

/// Random dark lines that fit together, with `a` queens on even rows and even columns.
Colouring random_colouring(std::mt19937_64& random, int n, int a) {
    const auto lines = [&] {
        std::uint32_t set = 0;
        for (const Parity parity : {even, odd}) {
            std::vector<int> all((n + 1 - first_line(parity)) / 2);
            std::iota(all.begin(), all.end(), 0);
            std::ranges::shuffle(all, random);
            for (int i = 0; i < a - first_line(parity) * n % 2; ++i)
                set |= 1U << (2 * all[i] + first_line(parity));
        }
        return set;
    };
    return {lines(), lines()};
}

/// The peaceful placements on one colour's squares that use exactly these rows and columns.
std::uint64_t brute_force(int n, Colour colour, std::uint32_t rows, std::uint32_t columns,
                          std::uint64_t rising = 0, std::uint64_t falling = 0) {
    if (rows == 0) return 1;
    const int row = std::countr_zero(rows);
    std::uint64_t found = 0;
    for (std::uint32_t rest = columns; rest != 0; rest &= rest - 1) {
        const int column = std::countr_zero(rest);
        const std::uint64_t up = 1ULL << (row + column), down = 1ULL << (n - 1 - row + column);
        if (((row + column) % 2 == 0) != (colour == dark) || (rising & up) != 0 ||
            (falling & down) != 0)
            continue;
        found += brute_force(n, colour, rows & (rows - 1), columns ^ 1U << column, rising | up,
                             falling | down);
    }
    return found;
}

TEST_P(ColourSplit, GivesThePublishedTotalsByEitherJoin) {
    for (const Join join : {Join::best, Join::keyed, Join::lanes}) {
        for (int n = 0; n <= 14; ++n)
            EXPECT_EQ(total(Board(n), {.join = join}), test::published_total(n)) << n;
    }
}

// A closed square switches the folding off, and each solution either has a queen there or not.
TEST_P(ColourSplit, GivesThePublishedTotalsUnfolded) {
    for (int n = 2; n <= 13; ++n) {
        Board with(n), without(n);
        with.place({0, 1});
        without.block({0, 1});
        EXPECT_EQ(total(with) + total(without), test::published_total(n)) << n;
    }
}

TEST_P(ColourSplit, AgreesWithBruteForceOnSingleCells) {
    std::mt19937_64 random(3);
    int not_zero = 0;
    for (int n = 12; n <= 32; ++n) {
        const Colouring c = random_colouring(random, n, (n + 3) / 4);
        const auto all = static_cast<std::uint32_t>(low_bits(n));
        const Total expected = Total{brute_force(n, dark, c.dark_rows, c.dark_columns)} *
                               brute_force(n, light, all ^ c.dark_rows, all ^ c.dark_columns);
        not_zero += expected != 0 ? 1 : 0;
        for (const Join join : {Join::keyed, Join::lanes}) {
            EXPECT_EQ(total(coloured_board(n, c, true), {.join = join}), expected) << n;
        }
    }
    EXPECT_GE(not_zero, 10);
}

TEST_P(ColourSplit, CountsACellPastSixteenBits) {
    const Colouring c{0xE34A458F, 0xFC09483F};
    const std::uint64_t darks = brute_force(32, dark, c.dark_rows, c.dark_columns);
    ASSERT_GT(darks, UINT16_MAX);
    ASSERT_EQ(brute_force(32, light, ~c.dark_rows, ~c.dark_columns), 1U);
    for (const Join join : {Join::keyed, Join::lanes})
        EXPECT_EQ(total(coloured_board(32, c, true), {.join = join}), darks);
}

TEST(ColourSplitPlan, AgreesWithTheBacktrackerOnSingleRowSets) {
    std::mt19937_64 random(4);
    int not_zero = 0;
    for (int n = 11; n <= 20; ++n) {
        for (const int a : {(n + 3) / 4, (n + 3) / 4 + 1}) {
            const Board board = coloured_board(n, random_colouring(random, n, a), false);
            const Total expected =
                plan_total(backtrack::BacktrackExecutor(open_squares(board), find_kernel("")));
            not_zero += expected != 0 ? 1 : 0;
            for (const std::string& kernel : available_kernels()) {
                EXPECT_EQ(plan_total(TileExecutor(open_squares(board), find_kernel(kernel), {})),
                          expected)
                    << n << " " << a << " " << kernel;
            }
        }
    }
    EXPECT_GE(not_zero, 10);
}

TEST_P(ColourSplit, AgreesWithTheNaiveSearchOnRandomBoards) {
    for (int seed = 0; seed < 150; ++seed) {
        std::mt19937_64 random(seed);
        const Board board = test::random_board(random, 1 + seed % 10, seed % 3, 0.03 * (seed % 7));
        const Join join = seed % 4 < 2 ? Join::keyed : Join::lanes;
        EXPECT_EQ(total(board, {.join = join}), test::naive_solutions(board).size())
            << "seed " << seed;
    }
}

TEST_P(ColourSplit, KeepsEachUnitsValueWhateverThePartsCellsAndCache) {
    for (const int n : {12, 13, 14}) {
        const Board board(n);
        const std::vector<Total> expected =
            unit_values(TileExecutor(open_squares(board), Kernel{}, {}));
        for (const Join join : {Join::keyed, Join::lanes}) {
            EXPECT_EQ(values(board, {.join = join, .most_cells = 600}, {.threads = 3}), expected);
            EXPECT_EQ(values(board, {.join = join, .narrow_cell_limit = 1}), expected);
            EXPECT_EQ(values(board, {.join = join}, {.memory_bytes = 1}), expected);
        }
        EXPECT_GT(TileExecutor(open_squares(board), kernel(), {}, {.most_cells = 600}).parts(0),
                  1U);
    }
}

// With their weights, the places of the listed row sets are all the row sets, up to the half turn.
TEST(ColourSplitPlan, SlidesOntoEveryRowSetEquallyOften) {
    for (const int n : {10, 14, 16}) {
        const auto turned = [n](RowSet rows) {
            return RowSet{reversed(rows[odd], n / 2), reversed(rows[even], n / 2)};
        };
        std::map<int, std::map<RowSet, int>> times;
        std::map<int, std::size_t> sets;
        for (const Split& split : splits_of(open_squares(Board(n)))) {
            if (!split.slides()) continue;
            sets[split.even_even_queens] = split.columns[even].size();
            for (int anchor = 0; anchor < std::ssize(split.rows[even]); ++anchor) {
                for (int i = 0; i < split.odd_rows_with(anchor); ++i) {
                    for (const RowSet rows : split.places_of(anchor, i)) {
                        times[split.even_even_queens][rows] += split.row_weight(anchor, i);
                        times[split.even_even_queens][turned(rows)] += split.row_weight(anchor, i);
                    }
                }
            }
        }
        ASSERT_FALSE(times.empty());
        for (const auto& [a, of_row_set] : times) {
            EXPECT_EQ(of_row_set.size(), sets[a] * sets[a]) << n << " " << a;
            EXPECT_THAT(of_row_set, testing::Each(testing::Pair(testing::_, 4))) << n << " " << a;
        }
    }
}

TEST(ColourSplitPlan, OrdersEveryUnitExactlyOnce) {
    for (const int n : {5, 16, 17, 18, 20, 21}) {
        // With little memory, it takes fewer tiles at a time than there are threads.
        for (const Resources offered :
             {Resources{1}, {3, 40 << 20}, {3, 60 << 20}, {64, 1 << 28}}) {
            const TileExecutor plan(open_squares(Board(n)), find_kernel(""), offered);
            std::multiset<Unit> seen;
            for (auto unit = plan.next_unit({}); unit; unit = plan.next_unit(unit))
                seen.insert(*unit);
            EXPECT_EQ(seen.size(), plan.units());
            EXPECT_EQ(std::set(seen.begin(), seen.end()).size(), plan.units());
            EXPECT_EQ(*seen.rbegin(), plan.units() - 1);
        }
    }
}

TEST(ColourSplitPlan, PreparesTheProbesThatItsUnitsRead) {
    const auto cached_bytes = [](bool prepares) {
        const TileExecutor plan(open_squares(Board(13)), find_kernel(""), {4});
        for (std::uint64_t i = 0; prepares && i < plan.preparations(); ++i) plan.prepare(i, {});
        EXPECT_EQ(plan.cache().bytes() > 0, prepares);
        EXPECT_EQ(plan_total(plan), test::published_total(13));
        return static_cast<double>(plan.cache().bytes());
    };
    // A few are never read, as the other colour has no pair.
    EXPECT_LT(cached_bytes(true), 1.1 * cached_bytes(false));
}

TEST(ColourSplitPlan, HasAThousandUnitsFromN20AndFitsItsMemory) {
    for (int n = 20; n <= 32; ++n) {
        const TileExecutor plan(open_squares(Board(n)), find_kernel(""),
                                {1, std::uint64_t{1} << 40});
        EXPECT_GE(plan.units(), 1000U) << n;
        if (n <= 29) {
            EXPECT_LE(plan.resources().memory_bytes, std::uint64_t{1} << 30) << n;
        }
    }
}

TEST(ColourSplitPlan, CutsASingleRowSetIntoPartsForEveryThread) {
    const OpenSquares open = open_squares(coloured_board(28, {0xDD0B689, 0}, false));
    const TileExecutor plan(open, find_kernel(""), {64, std::uint64_t{1} << 36});
    ASSERT_EQ(plan.units(), 1U);
    EXPECT_GE(plan.parts(0), 4 * 64U);
}

// Computed with the search of pnqueens (peterallenwebb/pnqueens).
TEST(ColourSplitPlan, GivesKnownRowSetsOfLargeBoards) {
    const auto solutions = [](int n, std::uint32_t dark_rows) {
        return plan_total(TileExecutor(open_squares(coloured_board(n, {dark_rows, 0}, false)),
                                       find_kernel(""), {}));
    };
    EXPECT_EQ(solutions(12, 0x873), 28U);
    EXPECT_EQ(solutions(22, 0x3E001F), 1159608U);
    EXPECT_EQ(solutions(24, 0xF8001F), 1653036U);
    EXPECT_EQ(solutions(24, 0x6635A9), 322949125U);
    EXPECT_EQ(solutions(25, 0x14E9789), 1143426878U);
}

}  // namespace
}  // namespace nqueens::split
