#include "nqueens/count.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <future>
#include <map>
#include <set>

#include "count/choose_method.hpp"
#include "count/job.hpp"
#include "nqueens/machine.hpp"
#include "support/paths.hpp"
#include "support/reference.hpp"
#include "verify/selftest.hpp"

namespace nqueens {
namespace {

using test::published_total;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Count : public testing::TestWithParam<Method> {};
INSTANTIATE_TEST_SUITE_P(EachMethod, Count, testing::Values(Method::backtrack, Method::split),
                         [](const auto& method) { return std::string(to_string(method.param)); });

void expect_refusal(const Board& board, const CountOptions& options, const std::string& cause) {
    EXPECT_THAT([&] { return count(board, options); }, ThrowsMessage<Error>(HasSubstr(cause)));
}

TEST_P(Count, GivesThePublishedTotalsAndUniqueCounts) {
    for (int n = 0; n <= (GetParam() == Method::split ? 18 : 16); ++n) {
        const CountResult result = count(Board(n), {.method = GetParam(), .unique = true});
        EXPECT_EQ(result.total, published_total(n)) << n;
        EXPECT_EQ(result.classes.value().unique(), test::published_unique(n)) << n;
        EXPECT_EQ(result.method, GetParam());
    }
}

TEST_P(Count, IsTheSameOnAnyThreadsEveryTime) {
    const CountResult first =
        count(Board(10), {.method = GetParam(), .kernel = "scalar", .threads = 1});
    for (int run = 0; run < 300; ++run) {
        const int threads = run % 50 == 0 ? 16 : 1 + run % 7;
        const CountResult result = count(Board(10), {.method = GetParam(), .threads = threads});
        ASSERT_EQ(result.total, published_total(10));
        ASSERT_EQ(result.signature, first.signature);
        ASSERT_EQ(result.threads, threads);
    }
}

TEST_P(Count, GivesNoTotalWhenStopped) {
    std::stop_source stop;
    CountOptions options{.method = GetParam(), .stop = stop.get_token()};
    options.on_progress = [&](const Progress&) { stop.request_stop(); };
    for (const int n : {22, 8, 0}) {
        const CountResult result = count(Board(n), options);
        EXPECT_FALSE(result.total) << n;
        EXPECT_FALSE(result.signature) << n;
    }
    EXPECT_FALSE(estimate(Board(22), options));
}

TEST(CountPlanning, EndsAtAStopAndSaysWhatWouldHaveRun) {
    std::stop_source stop;
    stop.request_stop();
    Board board(32);
    board.block({0, 0});
    const CountResult result = count(
        board,
        {.method = Method::backtrack, .stop = stop.get_token(), .on_start = [](const CountStart&) {
             ADD_FAILURE() << "it was planned to the end";
         }});
    EXPECT_FALSE(result.total);
    EXPECT_EQ(result.method, Method::backtrack);
    EXPECT_EQ(result.plan, "backtrack-1");
}

TEST_P(Count, RunsBesideAnotherThatIsStopped) {
    std::stop_source stop;
    auto endless = std::async(std::launch::async, [&] {
        return count(
            Board(26),
            {.method = GetParam(), .kernel = "scalar", .threads = 3, .stop = stop.get_token()});
    });
    auto other =
        std::async(std::launch::async, [&] { return count(Board(13), {.method = GetParam()}); });
    EXPECT_EQ(count(Board(14), {.method = GetParam(), .threads = 2}).total, published_total(14));
    stop.request_stop();
    EXPECT_EQ(other.get().total, published_total(13));
    EXPECT_FALSE(endless.get().total);
}

TEST_P(Count, PassesOnWhatTheProgressCallbackThrows) {
    CountOptions options{.method = GetParam()};
    options.on_progress = [](const Progress&) { throw std::logic_error("from the callback"); };
    EXPECT_THROW(static_cast<void>(count(Board(22), options)), std::logic_error);
}

TEST_P(Count, ShrinksToAMemoryLimitOrRefusesIt) {
    const CountResult tight =
        count(Board(15), {.method = GetParam(), .threads = 16, .max_memory_bytes = 19 << 20});
    EXPECT_EQ(tight.total, published_total(15));
    EXPECT_LT(tight.threads, 16);
    EXPECT_EQ(tight.signature, count(Board(15), {.method = GetParam()}).signature);
    expect_refusal(Board(15), {.method = GetParam(), .max_memory_bytes = 1 << 20},
                   "MiB for this board");
}

TEST_P(Count, RefusesBadOptions) {
    expect_refusal(Board(33), {.method = GetParam()}, "32");
    expect_refusal(Board(8), {.method = GetParam(), .threads = 0}, "threads");
    expect_refusal(Board(8), {.method = GetParam(), .threads = max_threads + 1}, "threads");
    expect_refusal(Board(8), {.method = GetParam(), .kernel = "mmx"}, "scalar");
    Board constrained(8);
    constrained.block({0, 0});
    expect_refusal(constrained, {.method = GetParam(), .unique = true}, "empty board");
}

TEST_P(Count, EstimatesWithoutCounting) {
    const Estimate expected = estimate(Board(14), {.method = GetParam(), .threads = 4}).value();
    EXPECT_EQ(expected.method, GetParam());
    EXPECT_GT(expected.units, 50U);
    EXPECT_GT(expected.cpu_seconds, 0);
    EXPECT_DOUBLE_EQ(expected.wall_seconds, expected.cpu_seconds / 4);
    EXPECT_GT(expected.memory_bytes, 1U << 20);
}

TEST(CountMethods, AgreeOnRandomConstrainedBoards) {
    int not_zero = 0;
    for (int seed = 0; seed < 60; ++seed) {
        std::mt19937_64 random(seed);
        const int n = 11 + seed % 8;
        const Board board =
            test::random_board(random, n, std::max(0, n - 15) + seed % 2, 0.08 * (1 + seed % 5));
        const CountResult result = count(board, {.method = Method::split, .verify = true});
        EXPECT_EQ(result.verified_by, Method::backtrack) << "seed " << seed;
        not_zero += result.total != 0 ? 1 : 0;
    }
    EXPECT_GE(not_zero, 30);
}

TEST(CountPlans, EachRunsWhenNamedAndIsVerifiedByAnotherMethod) {
    Board board(9);
    board.block({0, 0});
    for (const std::string& plan : available_plans()) {
        const CountResult result = count(board, {.verify = true, .plan = plan});
        EXPECT_EQ(result.plan, plan);
        EXPECT_EQ(result.total, test::naive_solutions(board).size());
        EXPECT_NE(result.verified_by.value(), result.method);
    }
    expect_refusal(board, {.plan = "split-0"}, "backtrack-1, split-1");
    expect_refusal(board, {.method = Method::backtrack, .plan = "split-1"}, "not of backtrack");
}

TEST(CountPlans, TheDefaultRunsInTheMemoryThatItsRefusalNames) {
    std::uint64_t mebibytes = 0;
    try {
        static_cast<void>(count(Board(18), {.max_memory_bytes = 1 << 20}));
    } catch (const Error& error) {
        const std::string text = error.what();
        mebibytes = std::stoull(text.substr(text.find("needs ") + 6));
    }
    const CountResult tight = count(Board(18), {.threads = 8, .max_memory_bytes = mebibytes << 20});
    EXPECT_EQ(tight.total, published_total(18));
    EXPECT_EQ(tight.plan, "split-2");
    EXPECT_LT(tight.threads, 8);
}

TEST(CountMethods, AreChosenToSuitTheBoard) {
    const auto chosen = [](const Board& board) { return choose_method(open_squares(board)); };
    EXPECT_EQ(chosen(Board(8)), Method::backtrack);
    EXPECT_EQ(chosen(Board(17)), Method::split);

    // Small boards, for which an estimate would take longer than the count.
    std::mt19937_64 draws(2);
    EXPECT_EQ(chosen(test::random_board(draws, 8, 0, 0.15)), Method::sparse);
    EXPECT_EQ(chosen(test::random_board(draws, 12, 0, 0.5)), Method::sparse);
    EXPECT_EQ(chosen(test::random_board(draws, 16, 6, 0)), Method::sparse);
    EXPECT_EQ(chosen(test::random_board(draws, 9, 0, 0.04)), Method::split);

    Board one_queen(20);
    one_queen.place({3, 4});
    EXPECT_EQ(chosen(one_queen), Method::split);

    Board one_row_set(26);
    for (int i = 0; i < 26 * 26; ++i) {
        if ((0x1A5C396 >> i / 26 & 1) == (i / 26 + i % 26) % 2) one_row_set.block({i / 26, i % 26});
    }
    EXPECT_EQ(chosen(one_row_set), Method::split);

    Board nearly_full(30);
    for (int row = 0; row < 14; ++row) nearly_full.place({row, 2 * row + 1});
    EXPECT_NE(chosen(nearly_full), Method::split);

    std::mt19937_64 random(1);
    const OpenSquares mostly_blocked = open_squares(test::random_board(random, 30, 0, 0.72));
    EXPECT_EQ(choose_method(mostly_blocked), Method::sparse);
    EXPECT_EQ(choose_without_sparse(mostly_blocked), Method::backtrack);
}

TEST(CountClasses, MatchTheOrbitsOfTheNaiveSolutions) {
    for (int n = 0; n <= 9; ++n) {
        std::map<std::size_t, Total> solutions_by_class_size;
        for (const auto& columns : test::naive_solutions(Board(n))) {
            std::set<std::set<Square>> images;
            for (const Symmetry symmetry : all_symmetries) {
                std::set<Square> queens;
                for (int row = 0; row < n; ++row)
                    queens.insert(image({row, columns[row]}, symmetry, n));
                images.insert(queens);
            }
            ++solutions_by_class_size[images.size()];
        }
        const auto classes = [&](std::size_t size) { return solutions_by_class_size[size] / size; };
        EXPECT_EQ(count(Board(n), {.unique = true}).classes,
                  (Classes{classes(1), classes(2), classes(4), classes(8)}));
    }
}

TEST(CountClasses, FollowFromLargeTotalsAndRefuseOneThatCannotBe) {
    EXPECT_EQ(count_classes(21, published_total(21), 2, {}).unique(), test::published_unique(21));
    EXPECT_THROW(static_cast<void>(count_classes(8, 93, 1, {})), Error);
}

TEST(SelfTest, NamesTheKernelThatIsWrong) {
    const std::string faulty = available_kernels().front();
    const auto off_by_one = [&](const Board& board, const CountOptions& options) {
        CountResult result = count(board, options);
        if (options.kernel == faulty && result.plan == "split-1" && board.size() == 11)
            ++*result.total;
        return result;
    };
    std::vector<std::string> failures;
    EXPECT_FALSE(selftest_of(off_by_one, [&](const SelfCheck& check) {
        if (!check.failure.empty()) failures.push_back(check.name + ": " + check.failure);
    }));
    EXPECT_EQ(failures,
              std::vector{"split, kernel " + faulty + ": split-1: N = 11 gave 2681, not 2680"});
}

TEST(Totals, RoundTripAsDecimalUpTo128Bits) {
    for (const char* text :
         {"0", "28898919943828158328", "340282366920938463463374607431768211455"}) {
        EXPECT_EQ(to_string(parse_total(text).value()), text);
    }
    for (const char* text : {"", "-1", "1 ", "1e3", "340282366920938463463374607431768211456"}) {
        EXPECT_FALSE(parse_total(text)) << text;
    }
}

}  // namespace
}  // namespace nqueens
