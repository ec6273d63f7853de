#include "questions/completion.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "nqueens/batch.hpp"
#include "support/reference.hpp"

namespace nqueens {
namespace {

/// By comparing queens in pairs, which the engine never does.
bool completes(const SolveResult& result, const Board& board) {
    const Columns& columns = result.columns;
    if (result.outcome != Outcome::solved || std::ssize(columns) != board.size()) return false;
    for (int row = 0; row < board.size(); ++row) {
        if (board.is_blocked({row, columns[row]})) return false;
        for (int above = 0; above < row; ++above) {
            if (line_between({above, columns[above]}, {row, columns[row]})) return false;
        }
    }
    return std::ranges::all_of(board.queens(),
                               [&](Square q) { return columns[q.row] == q.column; });
}

Board with_peaceful_queens(int size, int queens, double blocked) {
    std::mt19937_64 random(size);
    Board board = test::random_board(random, size, 0, blocked);
    while (queens > 0) {
        const Square square{static_cast<int>(random() % size), static_cast<int>(random() % size)};
        if (board.has_queen(square) || !board.is_safe(square)) continue;
        board.place(square);
        --queens;
    }
    return board;
}

/// The last `rows` rows have one column too few between them, so there is no solution.
Board with_crowded_rows(int size, int rows) {
    Board board(size);
    for (int row = size - rows; row < size; ++row) {
        for (int column = 0; column < size; ++column) {
            if (column % 3 != 0 || column / 3 >= rows - 1) board.block({row, column});
        }
    }
    return board;
}

TEST(Completion, BothSearchesAgreeWithTheNaiveOne) {
    std::mt19937_64 random(1);
    int solvable = 0, unsolvable = 0;
    for (int i = 0; i < 600; ++i) {
        const Board board = test::random_board(random, 4 + i % 7, i % 3, 0.1 * (i % 5));
        if (check(board).verdict == Verdict::conflict) continue;
        const Completion left(board);
        const SolveResult whole = search_whole(left, 1 << 24, {});
        if (!test::naive_solutions(board).empty()) {
            ++solvable;
            EXPECT_TRUE(completes(whole, board)) << i;
            EXPECT_TRUE(completes(search_locally(left, 1 << 24, {}), board)) << i;
            continue;
        }
        ++unsolvable;
        EXPECT_EQ(whole.outcome, Outcome::impossible) << i;
    }
    EXPECT_GT(std::min(solvable, unsolvable), 100);
}

TEST(Completion, ASearchThatRunsOutOfWorkProvesNothing) {
    const Completion left{Board(100)};
    EXPECT_EQ(search_whole(left, 100, {}).outcome, Outcome::gave_up);
    EXPECT_EQ(search_locally(left, 100, {}).outcome, Outcome::gave_up);
}

TEST(Completion, KeepsTheQueensAndAvoidsTheBlocksOfLargeBoards) {
    for (const int size : {65, 200, 999, 1000}) {
        for (const auto& [queens, blocked] :
             {std::pair{1, 0.0}, {size / 5, 0.0}, {size / 2, 0.0}, {0, 0.7}, {size / 5, 0.5}}) {
            const Board board = with_peaceful_queens(size, queens, blocked);
            const SolveResult result = solve(board, {.threads = 1});
            EXPECT_TRUE(completes(result, board)) << size << ' ' << queens << ' ' << blocked;
            EXPECT_EQ(solve(board, {.threads = 3}).columns, result.columns);
        }
    }
}

TEST(Completion, FillsTheLastRowsOfASolutionOrProvesThatItCannot) {
    const Columns columns = solve(with_peaceful_queens(1000, 1, 0)).columns;
    for (const int free : {0, 1, 12, 60}) {
        Board board = Board::from_columns(columns);
        for (int i = 0; i < free; ++i) board.remove({16 * i, columns[16 * i]});
        EXPECT_TRUE(completes(solve(board), board)) << free;
    }
    // Two rows are left with two columns, where their queens would always share a diagonal.
    Board board(1000);
    for (int row : {0, 1}) {
        for (int column = 2; column < 1000; ++column) board.block({row, column});
    }
    EXPECT_EQ(solve(board).outcome, Outcome::impossible);
}

TEST(Completion, ProvesThatThereIsNone) {
    std::vector<Board> boards(4, Board(300));
    boards[0].place({1, 2});
    boards[0].place({201, 202});
    boards[1].place({1, 2});
    boards[1].block({1, 2});
    for (int i = 0; i < 300; ++i) {
        boards[2].block({299, i});
        boards[3].block({i, 299});
    }
    boards.push_back(with_crowded_rows(300, 6));
    for (const Board& board : boards) EXPECT_EQ(solve(board).outcome, Outcome::impossible);
}

TEST(Completion, GivesUpWhereItHasNoProofAndCanBeStopped) {
    std::optional<BoardEntry> entry{{with_crowded_rows(100, 30)}};
    std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(solve(entry->board, {.stop = stop.get_token()}).outcome, Outcome::stopped);

    std::vector<Outcome> outcomes;
    solve_each([&] { return std::exchange(entry, {}); },
               [&](const auto&, const SolveResult& result) { outcomes.push_back(result.outcome); });
    EXPECT_THAT(outcomes, testing::ElementsAre(Outcome::gave_up));
}

}  // namespace
}  // namespace nqueens
