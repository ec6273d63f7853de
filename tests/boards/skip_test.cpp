#include <gmock/gmock.h>

#include <algorithm>

#include "boards/listed.hpp"
#include "listing/skipper.hpp"

namespace nqueens::test {
namespace {

std::vector<Columns> after(std::size_t skip, const std::vector<Columns>& all,
                           std::size_t limit = SIZE_MAX) {
    const auto first = all.begin() + std::min(skip, all.size());
    return {first, first + std::min<std::size_t>(limit, all.end() - first)};
}

TEST(Skip, AgreesWithTheNaiveSearchAtEveryRank) {
    for (int seed = 0; seed < 18; ++seed) {
        std::mt19937_64 random(seed);
        const int n = seed % 9;
        const Board board = seed < 9 ? Board(n) : random_board(random, n, seed % 2, 0.05);
        const std::vector<Columns> all = naive_solutions(board);
        for (std::size_t skip = 0; skip <= all.size() + 1; ++skip) {
            EXPECT_EQ(listed(board, {.skip = skip}), after(skip, all)) << seed << " " << skip;
        }
    }
}

/// A board that the naive search can list has too few solutions to be worth counting, so here the
/// skipper is made to count all the way.
TEST(Skip, CountsItsWayToThePrefixOfTheNaiveSearchsSolution) {
    std::mt19937_64 random(1);
    const Board board = random_board(random, 16, 0, 0.48);
    const std::vector<Columns> all = naive_solutions(board);
    ASSERT_GT(all.size(), 100);
    for (std::size_t skip = 1; skip < all.size(); skip += all.size() / 12) {
        const ListOptions options{.skip = skip};
        listing::Skipper skipper(options, 0);
        listing::Prefixes prefixes(open_squares(board), false);
        std::vector<Columns> found;
        const auto keep = [&](std::span<const std::uint8_t> columns) {
            found.emplace_back(columns.begin(), columns.end());
        };
        auto prefix = skipper.first_prefix(prefixes, Kernel{});
        const std::size_t left = skipper.drop(SIZE_MAX);
        for (; found.empty(); prefix = prefixes.next({}))
            listing::visit_prefix(prefix.value(), Kernel{}, keep, {});
        ASSERT_LT(left, found.size()) << skip;
        EXPECT_EQ(found[left], all[skip]) << skip;
    }
}

TEST(Skip, CutsAListingIntoPiecesOnAnyThreads) {
    Board one_block(14);
    one_block.block({5, 2});  // so the mirror image of a prefix has another count
    for (const Board& board : {Board(14), one_block}) {
        constexpr std::size_t stride = 70'001;
        std::vector<Columns> expected;
        std::size_t rank = 0;
        const auto note = [&](std::span<const int> columns) {
            if (rank++ % stride < 2) expected.emplace_back(columns.begin(), columns.end());
            return true;
        };
        const std::uint64_t total = list(board, note).solutions;
        for (std::size_t i = 0; i * stride < total; ++i) {
            const int threads = 1 + static_cast<int>(i % 3);
            EXPECT_EQ(listed(board, {.threads = threads, .skip = i * stride}, 2),
                      after(2 * i, expected, 2));
        }
        EXPECT_EQ(listed(board, {.skip = total - 1}).size(), 1);
        EXPECT_THAT(listed(board, {.skip = total}), testing::IsEmpty());
    }
}

/// A solution's mirror image is as far from the end as it is from the start.
TEST(Skip, ReachesTheEndOfAListingTooLongToWalkHere) {
    Columns last = listed(Board(16), {}, 1).at(0);
    for (int& column : last) column = 15 - column;
    EXPECT_THAT(listed(Board(16), {.skip = published_total(16) - 1}), testing::ElementsAre(last));
}

TEST(Skip, KeepsTheBitsOfANumberAbove64Bits) {
    EXPECT_THAT(listed(Board(8), {.skip = (Total{1} << 64) + 1}), testing::IsEmpty());
    EXPECT_THAT(listed(Board(13), {.skip = ~Total{0}}), testing::IsEmpty());
}

TEST(Skip, CountsNothingForAFewSolutionsOfAHugeBoard) {
    EXPECT_EQ(listed(Board(28), {.skip = 1}, 1), after(1, listed(Board(28), {}, 2)));
}

TEST(Skip, WalksThroughUniqueAndSymmetricSolutions) {
    const std::vector<Columns> all = naive_solutions(Board(9));
    EXPECT_EQ(listed(Board(9), {.unique = true, .skip = 7}), after(7, least_of_classes(all)));
    EXPECT_EQ(listed(Board(9), {.skip = 7, .symmetric = Symmetry::half_turn}),
              after(7, unchanged_by(Symmetry::half_turn, all)));
    EXPECT_EQ(listed(Board(15), {.unique = true, .skip = published_unique(15) - 3}).size(), 3);
}

TEST(Skip, ReportsProgressAndStopsWithNothingListed) {
    const std::stop_source source;
    const auto stop_now = [&](const Progress& progress) {
        EXPECT_THAT(progress.fraction, testing::AllOf(testing::Ge(0), testing::Lt(1)));
        source.request_stop();
    };
    const ListResult result = list(
        Board(20), [](std::span<const int>) { return true; },
        {.stop = source.get_token(), .skip = published_total(20) - 1, .on_progress = stop_now});
    EXPECT_EQ(result.ending, Ending::stopped);
    EXPECT_EQ(result.solutions, 0);
}

}  // namespace
}  // namespace nqueens::test
