#include <gmock/gmock.h>

#include <algorithm>
#include <array>

#include "boards/listed.hpp"
#include "nqueens/count.hpp"
#include "support/paths.hpp"

namespace nqueens::test {
namespace {

constexpr std::array both_turns{Symmetry::half_turn, Symmetry::quarter_turn};

std::uint64_t count_fixed_by(Symmetry turn, const Board& board, int threads = 2) {
    return static_cast<std::uint64_t>(
        count(board, {.threads = threads, .symmetric = turn}).total.value());
}

TEST(Symmetric, CountsThePublishedTotals) {
    // OEIS A032522 and A033148, after the one solution of no rows.
    constexpr std::array half{1,  1,  0,   0,   2,    2,    4,    8,     4,     16,     12,
                              48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184, 144620, 375664};
    constexpr std::array quarter{1, 1,  0,   0, 2, 2,   0,   0, 0, 0,    0,    0, 8, 8,     0,
                                 0, 64, 128, 0, 0, 480, 704, 0, 0, 3328, 3264, 0, 0, 32896, 43776};
    for (int n = 0; n < std::ssize(half); ++n) {
        EXPECT_EQ(count_fixed_by(Symmetry::half_turn, Board(n)), half[n]) << n;
    }
    for (int n = 0; n < std::ssize(quarter); ++n) {
        EXPECT_EQ(count_fixed_by(Symmetry::quarter_turn, Board(n)), quarter[n]) << n;
    }
    for (const auto& [n, turn, total] : {std::tuple{19, Symmetry::half_turn, half[19]},
                                         {29, Symmetry::quarter_turn, quarter[29]}}) {
        const std::vector<Columns> all = listed(Board(n), {.threads = 3, .symmetric = turn});
        EXPECT_EQ(all.size(), total);
        EXPECT_EQ(std::ranges::adjacent_find(all, std::greater_equal<>()), all.end());
    }
}

TEST(Symmetric, AgreesWithTheNaiveSearch) {
    std::array<int, 2> with_solutions{};
    for (int seed = 0; seed < 120; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937_64 random(seed);
        const int n = seed < 10 ? seed : 4 + seed % 5;
        const Board board = seed < 10 ? Board(n) : random_board(random, n, seed % 2, 0.08);
        const std::vector<Columns> all = naive_solutions(board);
        for (std::size_t i = 0; i < both_turns.size(); ++i) {
            const std::vector<Columns> expected = unchanged_by(both_turns[i], all);
            EXPECT_EQ(listed(board, {.symmetric = both_turns[i]}), expected);
            EXPECT_EQ(count_fixed_by(both_turns[i], board, 1 + seed % 3), expected.size());
            with_solutions[i] += expected.empty() ? 0 : 1;
        }
    }
    EXPECT_THAT(with_solutions, testing::Each(testing::Gt(20)));
}

/// Their diagonals do not fit 64 bits. The plain listing has a search of its own.
TEST(Symmetric, AgreesWithThePlainListingOnWideBoards) {
    for (const auto& [n, turn] :
         {std::pair{64, Symmetry::half_turn}, {41, Symmetry::quarter_turn}}) {
        Board board = Board::from_columns(listed(Board(n), {.symmetric = turn}, 1).at(0));
        std::vector<Square> queens = board.queens();
        for (int i = 0; i < (turn == Symmetry::half_turn ? 8 : 4); ++i) {
            for (const Symmetry each : {Symmetry::identity, Symmetry::half_turn}) {
                const Square queen = image(queens[2 * i], each, n);
                board.remove(queen);
                board.remove(image(queen, turn, n));
            }
        }
        const std::vector<Columns> expected = unchanged_by(turn, listed(board));
        EXPECT_GT(expected.size(), 0);
        EXPECT_EQ(listed(board, {.symmetric = turn}), expected);
        EXPECT_EQ(count_fixed_by(turn, board), expected.size());
    }
    EXPECT_EQ(count_fixed_by(Symmetry::quarter_turn, Board(62)), 0);
    EXPECT_THROW(count_fixed_by(Symmetry::half_turn, Board(65)), Error);
}

TEST(Symmetric, GoesWithUnique) {
    for (const int n : {1, 5, 6, 12, 13}) {
        for (const Symmetry turn : both_turns) {
            const auto expected = least_of_classes(listed(Board(n), {.symmetric = turn}));
            EXPECT_EQ(listed(Board(n), {.unique = true, .symmetric = turn}), expected) << n;
            const CountResult result = count(Board(n), {.unique = true, .symmetric = turn});
            EXPECT_TRUE(result.classes.value().unique() == expected.size()) << n;
        }
    }
}

TEST(Symmetric, ReportsProgressAndStopsWithNoTotal) {
    const std::stop_source source;
    const CountResult result =
        count(Board(40), {.on_progress = [&](const Progress&) { source.request_stop(); },
                          .stop = source.get_token(),
                          .symmetric = Symmetry::half_turn});
    EXPECT_FALSE(result.total.has_value());
}

TEST(Symmetric, RefusesWhatCannotGoWithIt) {
    const ScratchDir folder;
    const std::filesystem::path ledger = folder.path() / "ledger";
    ASSERT_TRUE(count(Board(8), {.ledger = ledger}).total.has_value());
    for (CountOptions options : std::vector<CountOptions>{{.method = Method::split},
                                                          {.verify = true},
                                                          {.ledger = ledger},
                                                          {.plan = "split-1"}}) {
        options.symmetric = Symmetry::half_turn;
        EXPECT_THAT([&] { static_cast<void>(count(Board(8), options)); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr("symmetric")));
    }
    EXPECT_THROW(count_fixed_by(Symmetry::transpose, Board(8)), Error);
    EXPECT_THROW(listed(Board(0), {.symmetric = Symmetry::mirror_rows}), Error);
}

}  // namespace
}  // namespace nqueens::test
