#include "nqueens/sample.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "count/choose_method.hpp"
#include "count/job.hpp"
#include "methods/split/rings/ring_executor.hpp"
#include "methods/split/tiles/tile_executor.hpp"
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

/// The solutions of all the tickets, in their order.
std::vector<std::uint8_t> pick_all(const Picker& picker) {
    std::vector<std::uint8_t> all;
    for (Unit unit = 0; unit < picker.units(); ++unit) {
        std::vector<Total> tickets(unit_value(picker, unit));
        if (tickets.empty()) continue;
        std::iota(tickets.begin(), tickets.end(), Total{0});
        std::ranges::copy(picker.pick(unit, tickets, {}), std::back_inserter(all));
    }
    return all;
}

/// Whether the tickets, under all the symmetries, hold each solution equally often and nothing
/// else.
bool is_fair(const Picker& picker, const Board& board) {
    const int n = board.size();
    const std::vector<Symmetry> symmetries = picker.folded_by();
    const std::vector<std::uint8_t> bytes = pick_all(picker);
    std::map<Columns, std::size_t> met, expected;
    for (std::size_t first = 0; first < bytes.size(); first += n) {
        for (const Symmetry symmetry : symmetries) {
            Columns columns(n);
            for (int row = 0; row < n; ++row) {
                const Square queen = image({row, bytes[first + row]}, symmetry, n);
                columns[queen.row] = queen.column;
            }
            ++met[columns];
        }
    }
    for (const Columns& solution : test::naive_solutions(board))
        expected[solution] = symmetries.size();
    return met == expected;
}

// No statistics: fair tickets make a fair sample.
TEST(Sample, HasEquallyManyTicketsForEverySolution) {
    std::vector<Board> boards = boards_to_sample();
    for (const int n : {4, 9, 10, 11, 12}) boards.emplace_back(n);
    for (const int n : {11, 12}) boards.emplace_back(n).place({3, 4});
    boards.push_back(staircase(32, 12));
    for (const Board& board : boards) {
        for (const std::string plan : {"backtrack-1", "sparse-1", "split-2"}) {
            if (plan != "sparse-1" && board.size() > max_count_size) continue;
            const Job job = make_job(board, {.plan = plan});
            EXPECT_TRUE(is_fair(dynamic_cast<const Picker&>(*job.executor), board))
                << board.size() << ' ' << plan;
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

TEST_P(SeededSample, TheSplitsTicketsDoNotFollowItsPartsJoinsOrWidths) {
    using split::Tuning;
    for (const int n : {11, 12}) {
        Board board(n);
        board.block({3, 4});
        const OpenSquares open = open_squares(board);
        const std::vector of_rings = pick_all(split::RingExecutor(n, Kernel(), {}));
        const std::vector of_tiles = pick_all(split::TileExecutor(open, Kernel(), {}));
        for (const Tuning& tuning : {Tuning{.join = Tuning::Join::lanes},
                                     {.join = Tuning::Join::lanes, .narrow_cell_limit = 3},
                                     {.most_placements = 1, .most_cells = 1}}) {
            const split::RingExecutor rings(n, kernel(), {.threads = 8}, tuning);
            const split::TileExecutor tiles(open, kernel(), {.threads = 8}, tuning);
            EXPECT_TRUE(pick_all(rings) == of_rings) << n;
            EXPECT_TRUE(pick_all(tiles) == of_tiles) << n;
            if (tuning.most_cells > 1) continue;
            EXPECT_GT(std::min(rings.parts(0), tiles.parts(0)), 1U);
        }
    }
}

// A release may change these, but no machine, kernel or number of threads may.
TEST_P(SeededSample, IsTheSameEverywhere) {
    std::mt19937_64 random;
    Board blocked(26);
    for (int i = 0; i < 26 * 26; ++i) {
        if (random() % 100 < 70) blocked.block({i / 26, i % 26});
    }
    ASSERT_EQ(choose_method(open_squares(blocked)), Method::sparse);
    Board given(16);
    given.place({5, 6});
    ASSERT_EQ(choose_method(open_squares(given)), Method::split);
    for (const int threads : {1, 3}) {
        const SampleOptions options{.limit = 20, .kernel = GetParam(), .threads = threads};
        EXPECT_EQ(drawn(Board(12), 7, options).back(),
                  (Columns{9, 2, 6, 3, 10, 0, 11, 4, 7, 1, 8, 5}));
        EXPECT_EQ(drawn(Board(14), 7, options).back(),
                  (Columns{8, 0, 9, 1, 5, 7, 12, 3, 11, 13, 10, 6, 4, 2}));
        EXPECT_EQ(drawn(given, 7, options).back(),
                  (Columns{13, 9, 5, 0, 8, 6, 15, 1, 14, 7, 10, 4, 2, 12, 3, 11}));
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
    const ListResult result = sample(Board(20), 1, [](auto) { return true; },
                                     {.on_progress = on_progress, .stop = stop.get_token()});
    EXPECT_EQ(result.ending, Ending::stopped);
    EXPECT_EQ(result.solutions, 0U);
    EXPECT_GT(fraction, 0);
    EXPECT_LT(fraction, 1);
}

}  // namespace
}  // namespace nqueens
