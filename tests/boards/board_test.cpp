#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "nqueens/solutions.hpp"
#include "support/reference.hpp"

namespace nqueens::test {
namespace {

using testing::ElementsAre;

bool on_one(Line line, Square a, Square b) {
    switch (line) {
        case Line::row: return a.row == b.row;
        case Line::column: return a.column == b.column;
        case Line::rising: return a.row + a.column == b.row + b.column;
        case Line::falling: break;
    }
    return a.row - a.column == b.row - b.column;
}

std::vector<Attack> pairwise_attacks(const Board& board) {
    const std::vector<Square> queens = board.queens();
    std::vector<Attack> attacks;
    for (const Square a : queens) {
        for (const Square b : queens) {
            for (const Line line : all_lines) {
                if (a < b && on_one(line, a, b)) attacks.push_back({a, b, line});
            }
        }
    }
    return attacks;
}

TEST(Board, PlacesRemovesAndBlocks) {
    Board board(4);
    board.place({2, 1});
    board.place({0, 3});
    board.block({2, 1});
    EXPECT_THAT(board.queens(), ElementsAre(Square{0, 3}, Square{2, 1}));
    board.remove({2, 1});
    board.remove({0, 3});
    EXPECT_THAT(board.queens(), ElementsAre());
    EXPECT_THAT(board.blocks(), ElementsAre(Square{2, 1}));
    board.unblock({2, 1});
    EXPECT_TRUE(board.is_empty());
}

TEST(Board, RefusesSquaresOffTheBoard) {
    Board board(4);
    EXPECT_THROW(board.place({4, 0}), Error);
    EXPECT_THROW(board.remove({0, -1}), Error);
    EXPECT_THROW((void)board.has_conflict(Line::row, {0, 4}), Error);
    EXPECT_THROW((void)Board::from_columns(Columns{0, 2}), Error);
    EXPECT_THROW((void)check(Columns{0, 2}), Error);
}

void expect_square_queries_agree(const Board& board, Square square) {
    const std::vector<Square> queens = board.queens();
    bool safe = !board.is_blocked(square);
    for (const Line line : all_lines) {
        const auto here = [&](Square queen) { return on_one(line, queen, square); };
        const auto sharing = std::ranges::count_if(queens, here);
        EXPECT_EQ(board.has_conflict(line, square), sharing > 1);
        safe = safe && sharing == (board.has_queen(square) ? 1 : 0);
    }
    EXPECT_EQ(board.is_safe(square), safe);
}

TEST(Board, QueriesAgreeWithThePairwiseDefinition) {
    for (int seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937_64 random(seed);
        const int n = 1 + seed % 9;
        const Board board = random_board(random, n, static_cast<int>(random() % 8), 0.1);
        const std::vector<Attack> attacks = pairwise_attacks(board);
        EXPECT_EQ(board.attacks(), attacks);
        EXPECT_EQ(board.has_conflict(), !attacks.empty());
        for (const Line line : all_lines) {
            EXPECT_EQ(board.has_conflict(line),
                      std::ranges::count(attacks, line, &Attack::line) > 0);
        }
        for (int i = 0; i < n * n; ++i) expect_square_queries_agree(board, {i / n, i % n});
    }
}

TEST(Board, ImagesMoveQueensAndBlocks) {
    Board board(4);
    board.place({0, 1});
    board.block({1, 0});
    const Board turned = board.image(Symmetry::quarter_turn);
    EXPECT_THAT(turned.queens(), ElementsAre(Square{1, 3}));
    EXPECT_THAT(turned.blocks(), ElementsAre(Square{0, 2}));
    std::set<Square> queens;
    for (const Board& image : board.images()) {
        queens.insert(image.queens().front());
        EXPECT_EQ(image.canonical(), board);
    }
    EXPECT_EQ(queens.size(), 8);
}

TEST(Check, AgreesWithThePairwiseDefinition) {
    std::set<Verdict> seen;
    for (int seed = 0; seed < 2000; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937_64 random(seed);
        const int n = 1 + seed % 7;
        Columns columns(n);
        for (int& column : columns) column = static_cast<int>(random() % n);
        const bool full = seed % 2 == 0;
        const Board board = full ? Board::from_columns(columns) : random_board(random, n, n - 1, 0);
        const CheckResult result = full ? check(columns, 3) : check(board, 3);

        std::vector<Attack> attacks = pairwise_attacks(board);
        const Verdict peaceful = full ? Verdict::solution : Verdict::incomplete;
        EXPECT_EQ(result.verdict, attacks.empty() ? peaceful : Verdict::conflict);
        EXPECT_EQ(result.attack_count, attacks.size());
        attacks.resize(std::min<std::size_t>(3, attacks.size()));
        EXPECT_EQ(result.attacks, attacks);
        seen.insert(result.verdict);
    }
    EXPECT_EQ(seen.size(), 3);
}

TEST(Check, AQueenOnABlockIsAConflict) {
    Board board = Board::from_columns(Columns{1, 3, 0, 2});
    board.block({0, 0});
    EXPECT_EQ(check(board).verdict, Verdict::solution);
    board.block({2, 0});
    EXPECT_EQ(check(board).verdict, Verdict::conflict);
    EXPECT_THAT(check(board).blocked, ElementsAre(Square{2, 0}));
}

TEST(Check, CountsMorePairsThanItCouldVisit) {
    const CheckResult result = check(Columns(1'000'000, 7));
    EXPECT_EQ(result.attack_count, 499'999'500'000);
    EXPECT_EQ(result.attacks.size(), default_named_faults);
}

}  // namespace
}  // namespace nqueens::test
