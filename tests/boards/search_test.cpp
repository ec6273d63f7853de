// Solving, the sparse count and the trace, and that all the searches agree.

#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <sstream>

#include "boards/listed.hpp"
#include "nqueens/count.hpp"
#include "nqueens/notation.hpp"
#include "nqueens/solutions.hpp"
#include "support/paths.hpp"
#include "support/reference.hpp"

namespace nqueens::test {
namespace {

std::uint64_t counted(const Board& board, Method method) {
    return static_cast<std::uint64_t>(*count(board, {.method = method}).total);
}

/// On every board the listing is the naive one, both searches count as many, and `solve` gives one
/// of them or proves that there is none.
TEST(Searches, AgreeOnRandomConstrainedBoards) {
    int solvable = 0;
    for (int seed = 0; seed < 76; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937_64 random(seed);
        const int n = 1 + seed % 19;
        Board board = random_board(random, n, seed % 2, n < 10 ? 0.1 : 1 - 5.0 / n);
        // Few large boards have a solution by chance, so every other one is left room for one.
        if (seed % 2 == 0) {
            for (const Square queen : Board::from_columns(solve(n).columns).queens()) {
                board.unblock(queen);
            }
        }
        const std::vector<Columns> expected = naive_solutions(board);
        EXPECT_EQ(listed(board, {.threads = 1 + seed % 4}), expected);
        EXPECT_EQ(counted(board, Method::backtrack), expected.size());
        EXPECT_EQ(counted(board, Method::sparse), expected.size());

        const SolveResult result = solve(board);
        if (expected.empty()) {
            EXPECT_EQ(result.outcome, nqueens::Outcome::impossible);
        } else {
            EXPECT_EQ(result.outcome, nqueens::Outcome::solved);
            EXPECT_THAT(expected, testing::Contains(result.columns));
            ++solvable;
        }
    }
    EXPECT_GT(solvable, 30);
    EXPECT_LT(solvable, 66);
}

TEST(Searches, AgreeOnBoardsWiderThan32) {
    for (const int n : {33, 47, 63, 64}) {
        SCOPED_TRACE(n);
        std::mt19937_64 random(n);
        const Board board = nearly_solved(random, n, 6 + n / 5);
        const std::vector<Columns> all = listed(board);
        EXPECT_GT(all.size(), 0);
        EXPECT_EQ(all.size(), counted(board, Method::automatic));
        EXPECT_TRUE(std::ranges::is_sorted(all));
        EXPECT_TRUE(std::ranges::all_of(all, [&](auto& c) { return completes(board, c); }));
    }
}

TEST(Sparse, CountsThePublishedTotals) {
    for (int n = 0; n <= 11; ++n) EXPECT_EQ(counted(Board(n), Method::sparse), published_total(n));
}

TEST(Solve, BuildsASolutionOfEverySize) {
    for (int n = 0; n <= 500; ++n) {
        const SolveResult result = solve(n);
        ASSERT_EQ(result.outcome,
                  n == 2 || n == 3 ? nqueens::Outcome::impossible : nqueens::Outcome::solved)
            << n;
        EXPECT_EQ(result.columns.size(), n == 2 || n == 3 ? 0 : n);
        EXPECT_EQ(check(result.columns).verdict, Verdict::solution) << n;
    }
    EXPECT_THROW((void)solve(-1), Error);
    EXPECT_THROW((void)solve(max_columns_size + 1), Error);
}

/// The first rows may use one column fewer than there are of them, which takes long to find out.
Board pigeonholes(int n, int rows) {
    Board board(n);
    for (int i = 0; i < rows * n; ++i) {
        if (i % n >= rows - 1) board.block({i / n, i % n});
    }
    return board;
}

TEST(Solve, NeverTakesAStopForAProof) {
    const std::stop_source source;
    source.request_stop();
    const Board board = pigeonholes(30, 12);
    EXPECT_EQ(solve(board, {.stop = source.get_token()}).outcome, nqueens::Outcome::stopped);
    EXPECT_EQ(solve(board).outcome, nqueens::Outcome::impossible);
}

TEST(Solve, HeedsAStopWhileItBuildsAHugeSolution) {
    const std::stop_source source;
    source.request_stop();
    const SolveResult result = solve(max_columns_size, {.stop = source.get_token()});
    EXPECT_EQ(result.outcome, nqueens::Outcome::stopped);
    EXPECT_TRUE(result.columns.empty());
}

TEST(Solve, GivesTheSameSolutionOfAHardBoardOnAnyThreads) {
    std::mt19937_64 random(13);  // a board that the first short searches do not settle
    const Board board = random_board(random, 48, 0, 0.855);
    const SolveResult one = solve(board, {.threads = 1});
    EXPECT_TRUE(completes(board, one.columns));
    EXPECT_EQ(solve(board, {.threads = 5}).columns, one.columns);
}

TEST(Trace, MeetsEverySolutionInOrderAndExplainsEachRefusal) {
    for (int seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937_64 random(seed);
        const Board board = random_board(random, 4 + seed % 4, seed % 3, 0.05);
        std::vector<Board> found;
        const auto inspect = [&](const Step& step, const Board& position) {
            if (step.kind == StepKind::solution) found.push_back(position);
            if (step.kind == StepKind::attacked) {
                EXPECT_TRUE(position.has_queen(*step.attacker));
                EXPECT_TRUE(line_between(step.square, *step.attacker));
            } else if (step.kind == StepKind::blocked) {
                EXPECT_TRUE(board.is_blocked(step.square));
            } else if (step.kind == StepKind::back) {
                EXPECT_FALSE(position.has_queen(step.square));
            }
            return true;
        };
        EXPECT_EQ(trace(board, inspect), Ending::exhausted);
        const std::vector<Columns> expected = naive_solutions(board);
        EXPECT_TRUE(std::ranges::equal(found, expected, [](const Board& a, const Columns& b) {
            return a.queens() == Board::from_columns(b).queens();
        }));
    }
}

/// Published instances with their answers, which are not part of the project.
class Instances : public testing::Test {
  protected:
    void SetUp() override {
        const char* const root = std::getenv("NQUEENS_INSTANCES");
        if (root == nullptr)
            GTEST_SKIP() << "NQUEENS_INSTANCES names no folder of published boards";
        root_ = root;
    }

    /// Each line of a folder's answers, with its file's text in place of the file's name.
    [[nodiscard]] std::vector<std::vector<std::string>> answers(const std::string& folder) const {
        std::vector<std::vector<std::string>> rows;
        std::ifstream table(root_ / folder / "answers.tsv");
        for (std::string line; std::getline(table, line);) {
            if (line.starts_with('#')) continue;
            std::istringstream fields(line);
            rows.emplace_back(std::istream_iterator<std::string>(fields),
                              std::istream_iterator<std::string>());
            rows.back().front() = read_file(root_ / folder / rows.back().front());
        }
        EXPECT_FALSE(rows.empty());
        return rows;
    }

    static void expect_answer(const Board& board, const std::string& answer) {
        const SolveResult result = solve(board);
        EXPECT_EQ(result.outcome,
                  answer == "SAT" ? nqueens::Outcome::solved : nqueens::Outcome::impossible);
        EXPECT_EQ(completes(board, result.columns), answer == "SAT");
    }

  private:
    std::filesystem::path root_;
};

TEST_F(Instances, HardBlockedBoardsAreSettled) {
    for (const auto& row : answers("asp")) expect_answer(parse_board(row[0]), row[2]);
}

TEST_F(Instances, BlockedBoardsHaveTheirCounts) {
    for (const auto& row : answers("blocked")) {
        const Board board = parse_board(row[0]);
        EXPECT_EQ(std::to_string(counted(board, Method::sparse)), row[2]);
        EXPECT_EQ(std::to_string(listed(board).size()), row[2]);
    }
}

TEST_F(Instances, ForbiddenDiagonalsHaveTheirAnswers) {
    for (auto& row : answers("diag")) {
        // The few that took their publishers' solver longest would take most of the tests' time.
        if (std::stoll(row[4]) > 1'000'000) continue;
        const std::size_t start = row[0].find("numdiags");
        row[0].replace(start, row[0].find('\n', start) - start, "numdiags = " + row[2]);
        SCOPED_TRACE(row[0]);
        const Board board = parse_board(row[0]);
        expect_answer(board, row[3]);
        if (row[6] == "-") continue;  // no count is known
        EXPECT_EQ(std::to_string(counted(board, Method::sparse)), row[6]);
    }
}

}  // namespace
}  // namespace nqueens::test
