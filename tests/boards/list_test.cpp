#include <gmock/gmock.h>

#include <algorithm>
#include <stdexcept>

#include "boards/listed.hpp"
#include "nqueens/notation.hpp"
#include "support/kernels.hpp"

namespace nqueens::test {
namespace {

class ListKernel : public KernelTest {};
NQUEENS_FOR_EVERY_KERNEL(ListKernel);

TEST_P(ListKernel, AgreesWithTheNaiveSearchOnEmptyBoards) {
    for (int n = 0; n <= 9; ++n) {
        const std::vector<Columns> all = naive_solutions(Board(n));
        EXPECT_EQ(listed(Board(n), {.kernel = GetParam()}), all) << n;
        EXPECT_EQ(listed(Board(n), {.unique = true, .kernel = GetParam()}), least_of_classes(all))
            << n;
    }
}

/// Given queens leave gaps between the rows to fill, and boards of over 16 rows take wider lanes.
TEST_P(ListKernel, AgreesWithTheNaiveSearchOnConstrainedBoards) {
    static const auto cases = [] {
        std::vector<std::pair<Board, std::vector<Columns>>> boards;
        for (const int n : {10, 12, 15, 16, 17, 20, 25, 31, 32, 33}) {
            std::mt19937_64 random(n);
            for (const int freed : {1, 2, std::min(n, 5 + n / 4)}) {
                const Board board = nearly_solved(random, n, freed);
                // The naive search does not look ahead to a given queen, so it is shown her lines.
                Board shown = board;
                for (int i = 0; i < n * n; ++i) {
                    if (!board.is_safe({i / n, i % n})) shown.block({i / n, i % n});
                }
                boards.emplace_back(board, naive_solutions(shown));
            }
            if (n > 15) continue;
            const Board blocked = random_board(random, n, 0, 1 - 5.0 / n);
            boards.emplace_back(blocked, naive_solutions(blocked));
        }
        return boards;
    }();
    for (const auto& [board, expected] : cases) {
        EXPECT_EQ(listed(board, {.kernel = GetParam()}), expected)
            << to_string(board, Notation::grid);
    }
}

/// Only boards like these fill a row's batch many times over.
TEST_P(ListKernel, AgreesWithTheScalarSearchOnLongJobs) {
    for (const int n : {12, 16, 18, 26}) {
        const std::size_t limit = n == 26 ? 300 : 15'000;
        EXPECT_TRUE(listed(Board(n), {.kernel = GetParam()}, limit) ==
                    listed(Board(n), {.kernel = "scalar"}, limit))
            << n;
    }
}

TEST(List, HasNoSolutionWhereALaterQueenTakesTheLastFreeRowsSquares) {
    // Row 0 has two squares, and the single squares of rows 1 and 3 attack one each.
    EXPECT_THAT(listed(parse_board(".x.x\nxxx.\n.xxx\nxx.x")), testing::IsEmpty());
}

TEST(List, IsTheSameAndSortedOnAnyThreads) {
    const std::vector<Columns> one = listed(Board(13), {.threads = 1});
    EXPECT_EQ(one.size(), published_total(13));
    EXPECT_EQ(std::ranges::adjacent_find(one, std::greater_equal<>()), one.end());
    for (const int threads : {2, 7}) EXPECT_TRUE(listed(Board(13), {.threads = threads}) == one);
}

TEST(List, UniqueGivesTheLeastOfEachClass) {
    for (int n = 0; n <= 14; ++n) {
        const std::vector<Columns> unique = listed(Board(n), {.unique = true});
        EXPECT_EQ(unique.size(), published_unique(n)) << n;
        for (std::size_t i = 0; i < unique.size(); i += 1 + unique.size() / 100) {
            const Board board = Board::from_columns(unique[i]);
            EXPECT_EQ(board.canonical(), board);
        }
    }
    EXPECT_THROW(listed(parse_board("Q.\n.."), {.unique = true}), Error);
}

TEST(List, ReturnsTheFirstSolutionsOfABoardItCouldNeverFinish) {
    // OEIS A141843.
    const Columns first{0, 2, 4, 1, 3, 12, 14, 11, 17, 19, 16, 8, 15, 18, 7, 9, 6, 13, 5, 10};
    EXPECT_THAT(listed(Board(20), {.threads = 3}, 1), testing::ElementsAre(first));
    EXPECT_TRUE(completes(Board(30), listed(Board(30), {}, 2).back()));
    EXPECT_THROW(listed(Board(65)), Error);
}

TEST(List, StopsOnRequestAndPassesExceptionsOn) {
    const std::stop_source source;
    const auto ask_to_stop = [&](std::span<const int>) { return source.request_stop(); };
    const ListResult result = list(Board(24), ask_to_stop, {.stop = source.get_token()});
    EXPECT_EQ(result.ending, Ending::stopped);
    EXPECT_EQ(result.solutions, 1);
    const auto fail = [](std::span<const int>) -> bool { throw std::range_error("mine"); };
    EXPECT_THROW(list(Board(24), fail, {.threads = 4}), std::range_error);
}

TEST(List, RefusesAKernelThatDoesNotRunHere) {
    EXPECT_THROW(listed(Board(4), {.kernel = "abacus"}), Error);
}

TEST(List, ReportsHowFarItHasCome) {
    std::vector<double> fractions;
    const auto note = [&](const Progress& progress) { fractions.push_back(progress.fraction); };
    EXPECT_EQ(listed(Board(12), {.on_progress = note}).size(), published_total(12));
    EXPECT_THAT(fractions, testing::Not(testing::IsEmpty()));
    EXPECT_THAT(fractions, testing::Each(testing::AllOf(testing::Gt(0), testing::Le(1))));
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
}

/// A listing's boards are written by a short cut.
TEST(List, ColumnsAreWrittenAsTheirBoardIs) {
    for (const Notation notation : {Notation::grid, Notation::fen, Notation::algebraic}) {
        std::string quick;
        std::string plain;
        BoardWriter from_columns([&](std::string_view text) { quick += text; }, notation);
        BoardWriter from_boards([&](std::string_view text) { plain += text; }, notation);
        for (const int n : {0, 1, 4, 10, 11, 26, 64, 65}) {
            if (notation == Notation::algebraic && n > 26) break;
            from_columns.write(solve(n).columns);
            from_boards.write(Board::from_columns(solve(n).columns));
        }
        EXPECT_THROW(from_columns.write(Columns{0, 2}), Error);
        EXPECT_THROW(from_columns.write(Columns{-1, 0}), Error);
        from_columns.finish();
        from_boards.finish();
        EXPECT_EQ(quick, plain);
    }
}

}  // namespace
}  // namespace nqueens::test
