#include "nqueens/by_square.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <stop_token>

#include "questions/square_sums.hpp"
#include "support/reference.hpp"

namespace nqueens::test {
namespace {

using SquareTable = std::vector<std::vector<Total>>;

SquareTable naive_by_square(const Board& board) {
    SquareTable table(board.size(), std::vector<Total>(board.size()));
    for (const std::vector<int>& solution : naive_solutions(board)) {
        for (int row = 0; row < board.size(); ++row) ++table[row][solution[row]];
    }
    return table;
}

/// Empty boards, and constrained ones that keep each kind of symmetry, or none.
std::vector<Board> boards_of_every_symmetry() {
    std::vector<Board> boards;
    for (int n = 0; n <= 9; ++n) boards.emplace_back(n);
    std::mt19937_64 random(15);
    for (const int n : {5, 7, 8}) {
        for (const Symmetry symmetry : all_symmetries) {
            Board board = random_board(random, n, 0, 0.06);
            for (int turn = 0; turn < 3; ++turn) {
                for (const Square block : board.image(symmetry).blocks()) board.block(block);
            }
            boards.push_back(board);
            boards.push_back(random_board(random, n, n % 3, 0.05));
        }
        Board mirrored_twice(n);
        for (const int row : {1, n - 2}) {
            for (const int column : {0, n - 1}) mirrored_twice.block({row, column});
        }
        boards.push_back(mirrored_twice);
        for (const Square queen : {Square{0, 0}, Square{n / 2, n / 2}, Square{1, n / 2}}) {
            boards.emplace_back(n).place(queen);
        }
    }
    return boards;
}

std::optional<ErrorCode> error_of(const std::function<void()>& call) try {
    call();
    return std::nullopt;
} catch (const Error& error) {
    return error.code();
}

TEST(BySquare, AgreesWithTheNaiveListing) {
    int solvable = 0;
    for (const Board& board : boards_of_every_symmetry()) {
        const BySquareResult result = count_by_square(board, {.threads = 1});
        EXPECT_EQ(result.by_square, naive_by_square(board));
        EXPECT_EQ(result.count.total, naive_solutions(board).size());
        solvable += result.count.total > 0U ? 1 : 0;
    }
    EXPECT_GE(solvable, 50);
}

TEST(BySquare, IsTheSameByEveryMethod) {
    Board board(9);
    board.place({2, 3});
    board.block({7, 7});
    for (const Method method : {Method::backtrack, Method::split, Method::sparse}) {
        const BySquareResult result = count_by_square(board, {.method = method, .threads = 2});
        EXPECT_EQ(result.by_square, naive_by_square(board)) << to_string(method);
        EXPECT_EQ(result.count.method, method);
    }
}

TEST(BySquare, ReachesBoardsOfMoreThan32Rows) {
    // Two solutions of 37 rows that share no square, and nothing else open.
    constexpr int n = 37;
    Board board(n);
    for (int i = 0; i < n * n; ++i) {
        const auto [row, column] = std::div(i, n);
        if (column != 2 * row % n && column != (2 * row + 1) % n) board.block({row, column});
    }
    const BySquareResult result = count_by_square(board, {.threads = 1});
    EXPECT_EQ(result.count.total, 2U);
    EXPECT_EQ(result.by_square[36][35], 1U);
    EXPECT_EQ(result.by_square[36][34], 0U);
}

TEST(BySquare, SymmetriesAndSumsSpareMostCounts) {
    // 45 orbits each, of which a row's sums give all but one of nine.
    EXPECT_EQ(SquareSums(Board(17)).to_count().size(), 37U);
    EXPECT_EQ(SquareSums(Board(18)).to_count().size(), 37U);
    Board lopsided(8);
    lopsided.block({0, 1});
    EXPECT_EQ(SquareSums(lopsided).to_count().size(), 63U - 8);
}

TEST(BySquare, AnyOneWrongCountFailsTheCheck) {
    int tried = 0;
    for (const Board& board : boards_of_every_symmetry()) {
        if (board.size() < 5) continue;
        const SquareSums sums(board);
        const SquareTable right = naive_by_square(board);
        const Total total = std::reduce(right[0].begin(), right[0].end());
        std::vector<Total> counts;
        for (const auto [row, column] : sums.to_count()) counts.push_back(right[row][column]);
        ASSERT_EQ(sums.complete(total, counts), right);
        for (Total& one : counts) {
            // An even error, which no halving gives away.
            one += 8;
            EXPECT_EQ(error_of([&] { (void)sums.complete(total, counts); }), ErrorCode::mismatch);
            one -= 8;
            ++tried;
        }
        if (!board.is_empty()) continue;
        EXPECT_EQ(error_of([&] { (void)sums.complete(total + 8, counts); }), ErrorCode::mismatch);
    }
    EXPECT_GT(tried, 800);
}

TEST(BySquare, AStopAfterTheTotalLeavesNoAnswer) {
    std::stop_source source;
    std::vector<double> fractions;
    int starts = 0;
    CountOptions options{.method = Method::backtrack, .threads = 1, .stop = source.get_token()};
    options.on_start = [&](const CountStart&) { ++starts; };
    // The total is the first of 30 counts, which take far longer than two reports are apart.
    options.on_progress = [&](const Progress& progress) {
        fractions.push_back(progress.fraction);
        if (progress.fraction > 1.0 / 29) source.request_stop();
    };
    const BySquareResult result = count_by_square(Board(15), options);
    EXPECT_EQ(result.count.total, std::nullopt);
    EXPECT_EQ(result.count.signature, std::nullopt);
    EXPECT_TRUE(result.by_square.empty());
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
    EXPECT_EQ(starts, 1);
    EXPECT_EQ(error_of([&] { (void)draw_heat_map(Board(15), result); }), ErrorCode::bad_input);
}

TEST(BySquare, RefusesWhatItCannotDo) {
    for (const CountOptions& options :
         {CountOptions{.unique = true}, CountOptions{.ledger = "never-written.ledger"},
          CountOptions{.shard = Shard{0, 2}}}) {
        EXPECT_EQ(error_of([&] { (void)count_by_square(Board(6), options); }),
                  ErrorCode::bad_input);
    }
    for (const int n : {33, 65}) {
        EXPECT_EQ(error_of([&] { (void)count_by_square(Board(n)); }), ErrorCode::bad_input);
    }
}

TEST(HeatMap, ColoursRunFromTheFewestSolutionsToTheMost) {
    using testing::HasSubstr;
    const std::string svg = draw_heat_map(Board(8), count_by_square(Board(8)), 1);
    EXPECT_THAT(svg, HasSubstr("fill=\"#fff7d0\"><title>1,1: 4</title>"));
    EXPECT_THAT(svg, HasSubstr("fill=\"#551455\"><title>1,4: 18</title>"));
    EXPECT_THAT(svg, HasSubstr("8 by 8 board, 92 solutions"));
    EXPECT_THAT(svg, HasSubstr(">4.3% of all<"));
    EXPECT_THAT(svg, HasSubstr(">19.6% of all<"));
    EXPECT_THAT(svg, testing::Not(HasSubstr("given")));

    Board board(8);
    board.place({0, 3});
    board.block({7, 7});
    const std::string constrained = draw_heat_map(board, count_by_square(board));
    for (const char* words : {"class=\"given\" x=\"3.05\" y=\"0.05\"", "#block\" x=\"7\" y=\"7\"",
                              ">given queen<", ">blocked<", ">in no solution<"}) {
        EXPECT_THAT(constrained, HasSubstr(words));
    }
    EXPECT_EQ(error_of([&] { (void)draw_heat_map(Board(7), count_by_square(board)); }),
              ErrorCode::bad_input);
}

}  // namespace
}  // namespace nqueens::test
