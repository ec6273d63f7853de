#include "nqueens/sample.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "count/choose_method.hpp"
#include "count/job.hpp"
#include "questions/draws.hpp"
#include "support/kernels.hpp"
#include "support/reference.hpp"

namespace nqueens {
namespace {

std::vector<Columns> drawn(const Board& board, std::uint64_t seed, const SampleOptions& options) {
    std::vector<Columns> all;
    const auto keep = [&](std::span<const int> columns) {
        all.emplace_back(columns.begin(), columns.end());
        return true;
    };
    const ListResult result = sample(board, seed, keep, options);
    EXPECT_EQ(result.ending, Ending::exhausted);
    EXPECT_EQ(result.solutions, all.size());
    return all;
}

/// How many standard deviations the chi-squared statistic lies from its mean, for `draws` that
/// should fall evenly into `cells`.
template <class Cell>
double unevenness(const std::map<Cell, int>& tally, std::size_t cells, std::size_t draws) {
    const double expected = static_cast<double>(draws) / cells;
    double chi_squared = expected * (cells - tally.size());
    for (const auto& [cell, times] : tally) chi_squared += std::pow(times - expected, 2) / expected;
    return std::abs(chi_squared - (cells - 1.0)) / std::sqrt(2 * (cells - 1.0));
}

Board with_images_blocked(int size, Square square, Symmetry symmetry) {
    Board board(size);
    for (int i = 0; i < 4; ++i, square = image(square, symmetry, size)) board.block(square);
    return board;
}

/// A staircase of knight's moves fills the upper rows, and leaves the last `free` to be found.
Board staircase(int size, int free) {
    Board board(size);
    for (int row = 0; row < size - free; ++row)
        board.place({row, row < size / 2 ? 2 * row + 1 : 2 * row - size});
    return board;
}

std::vector<Board> boards_to_sample() {
    std::mt19937_64 random(5);
    // From 16 rows a prefix is cut into slices, and above 32 only the sparse search runs.
    std::vector boards{Board(5),
                       Board(6),
                       Board(7),
                       Board(8),
                       test::random_board(random, 10, 1, 0.1),
                       staircase(16, 11),
                       staircase(34, 13)};
    boards.emplace_back(9).place({4, 4});
    for (const Symmetry symmetry : all_symmetries)
        boards.push_back(with_images_blocked(8, {0, 2}, symmetry));
    return boards;
}

/// The solutions of all the tickets, under all the symmetries, and how often each is met.
std::map<Columns, std::size_t> every_ticket(const Picker& picker, int n) {
    std::map<Columns, std::size_t> met;
    for (Unit unit = 0; unit < picker.units(); ++unit) {
        std::vector<Total> tickets(unit_value(picker, unit));
        if (tickets.empty()) continue;
        std::iota(tickets.begin(), tickets.end(), Total{0});
        const std::vector<std::uint8_t> bytes = picker.pick(unit, tickets, {});
        for (std::size_t first = 0; first < bytes.size(); first += n) {
            for (const Symmetry symmetry : picker.folded_by()) {
                Columns columns(n);
                for (int row = 0; row < n; ++row) {
                    const Square queen = image({row, bytes[first + row]}, symmetry, n);
                    columns[queen.row] = queen.column;
                }
                ++met[columns];
            }
        }
    }
    return met;
}

// No statistics: fair tickets make a fair sample.
TEST(Sample, HasEquallyManyTicketsForEverySolution) {
    for (const Board& board : boards_to_sample()) {
        const std::vector<Columns> solutions = test::naive_solutions(board);
        for (const Method method : {Method::backtrack, Method::sparse}) {
            if (method == Method::backtrack && board.size() > max_count_size) continue;
            const Job job = make_job(board, {.method = method});
            const auto& picker = dynamic_cast<const Picker&>(*job.executor);
            std::map<Columns, std::size_t> expected;
            for (const Columns& solution : solutions)
                expected[solution] = picker.folded_by().size();
            EXPECT_EQ(every_ticket(picker, board.size()), expected)
                << board.size() << to_string(method);
        }
    }
}

TEST(Sample, DrawsEverySolutionOfTheNaiveListingEquallyOften) {
    for (const Board& board : boards_to_sample()) {
        const std::vector<Columns> solutions = test::naive_solutions(board);
        ASSERT_GE(solutions.size(), 4U) << board.size();
        const std::size_t draws = 40 * solutions.size();
        std::map<Columns, int> tally;
        for (const Columns& solution : drawn(board, 1, {.limit = draws})) ++tally[solution];
        ASSERT_EQ(tally.size(), solutions.size()) << board.size();
        for (const Columns& solution : solutions) ASSERT_TRUE(tally.contains(solution));
        EXPECT_LT(unevenness(tally, solutions.size(), draws), 4) << board.size();
    }
}

TEST(Sample, DrawsEachSolutionWhateverCameBefore) {
    constexpr std::size_t pairs = 4000;
    const std::vector<Columns> all = drawn(Board(5), 2, {.limit = 2 * pairs});
    std::map<std::pair<Columns, Columns>, int> tally;
    for (std::size_t i = 0; i < pairs; ++i) ++tally[{all[2 * i], all[2 * i + 1]}];
    EXPECT_LT(unevenness(tally, 10 * 10, pairs), 4);
}

TEST(Sample, DrawsTicketsEvenlyFromBeyond64Bits) {
    std::mt19937_64 random(3);
    std::map<Total, int> thirds;
    for (int i = 0; i < 3000; ++i) ++thirds[random_below(Total{3} << 70, random) >> 70];
    EXPECT_EQ(thirds.size(), 3U);
    EXPECT_LT(unevenness(thirds, 3, 3000), 4);
}

class SeededSample : public test::KernelTest {};
NQUEENS_FOR_EVERY_KERNEL(SeededSample);

// A release may change these, but no machine, kernel or number of threads may.
TEST_P(SeededSample, IsTheSameEverywhere) {
    std::mt19937_64 random;
    Board blocked(26);
    for (int i = 0; i < 26 * 26; ++i) {
        if (random() % 100 < 70) blocked.block({i / 26, i % 26});
    }
    ASSERT_EQ(choose_search(open_squares(blocked)).method, Method::sparse);
    for (const int threads : {1, 3}) {
        const SampleOptions options{.limit = 20, .kernel = GetParam(), .threads = threads};
        EXPECT_EQ(drawn(Board(12), 7, options).back(),
                  (Columns{9, 2, 6, 3, 10, 0, 11, 4, 7, 1, 8, 5}));
        EXPECT_EQ(drawn(blocked, 7, options).back(),
                  (Columns{7, 19, 4, 18, 15, 24, 16, 11, 22, 5, 2, 14, 21,
                           0, 12, 8, 1,  23, 17, 20, 25, 10, 6, 9, 3,  13}));
    }
}

TEST(Sample, StartsTheSameWhateverItsLimitAndDiffersBySeed) {
    std::vector<Columns> many = drawn(Board(10), 1, {.limit = 50});
    many.resize(5);
    EXPECT_EQ(drawn(Board(10), 1, {.limit = 5}), many);
    EXPECT_NE(drawn(Board(10), 2, {.limit = 5}), many);
}

TEST(Sample, HandlesBoardsWithOneSolutionOrNone) {
    EXPECT_EQ(drawn(Board(0), 1, {.limit = 2}), std::vector(2, Columns{}));
    EXPECT_EQ(drawn(Board(1), 1, {.limit = 2}), std::vector(2, Columns{0}));
    Board at_war(40);
    at_war.place({0, 0});
    at_war.place({5, 5});
    for (const Board& board : {Board(2), Board(3), at_war})
        EXPECT_THAT(drawn(board, 1, {}), testing::IsEmpty());
}

TEST(Sample, EndsWhenDeclinedOrStopped) {
    int given = 0;
    const ListResult declined =
        sample(Board(8), 1, [&](auto) { return ++given < 3; }, {.limit = 9});
    EXPECT_EQ(declined.ending, Ending::declined);
    EXPECT_EQ(declined.solutions, 3U);

    std::stop_source stop;
    const ListResult stopped = sample(Board(8), 1, [&](auto) { return stop.request_stop(); },
                                      {.limit = 9, .stop = stop.get_token()});
    EXPECT_EQ(stopped.ending, Ending::stopped);
    EXPECT_EQ(stopped.solutions, 1U);
}

TEST(Sample, ReportsProgressAndGivesNothingFromAnUnfinishedCount) {
    std::stop_source stop;
    double fraction = 0;
    const auto on_progress = [&](const Progress& progress) {
        fraction = progress.fraction;
        if (fraction > 0) stop.request_stop();
    };
    const ListResult result = sample(Board(18), 1, [](auto) { return true; },
                                     {.on_progress = on_progress, .stop = stop.get_token()});
    EXPECT_EQ(result.ending, Ending::stopped);
    EXPECT_EQ(result.solutions, 0U);
    EXPECT_GT(fraction, 0);
    EXPECT_LT(fraction, 1);
}

}  // namespace
}  // namespace nqueens
