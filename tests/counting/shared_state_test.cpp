// Driven from plain threads, as ThreadSanitizer cannot see the ordering inside a packaged oneTBB.

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "count/job.hpp"
#include "methods/split/tiles/tile_executor.hpp"
#include "nqueens/error.hpp"
#include "run/progress_meter.hpp"
#include "run/runner.hpp"
#include "support/reference.hpp"

namespace nqueens {
namespace {

/// Unit i has i + 1 parts, each worth `part_value` of it.
class StairsPlan final : public Executor {
  public:
    explicit StairsPlan(std::function<Total(Unit, const std::stop_token&)> part_value)
        : part_value_(std::move(part_value)) {}

    [[nodiscard]] Unit units() const override { return 40; }
    [[nodiscard]] double weight(Unit unit) const override { return static_cast<double>(unit + 1); }
    [[nodiscard]] std::uint64_t parts(Unit unit) const override { return unit + 1; }
    [[nodiscard]] Total value(Unit unit, std::uint64_t /*part*/,
                              const std::stop_token& stop) const override {
        return part_value_(unit, stop);
    }

  private:
    std::function<Total(Unit, const std::stop_token&)> part_value_;
};

bool drive(const Executor& plan, const UnitStream& stream, const std::stop_token& stop = {}) {
    Dispatcher dispatcher(plan, stream, stop);
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            while (const auto task = dispatcher.take()) dispatcher.run(*task);
        });
    }
    threads.clear();
    return dispatcher.finish();
}

TEST(SharedStateDispatcher, AddsPartsPastTwoToThe64AndReportsProgress) {
    const StairsPlan plan([](Unit, const std::stop_token&) { return Total{UINT64_MAX}; });
    Total total = 0;
    std::atomic<double> weight = 0;
    int reports = 0;
    ProgressMeter meter([&](const Progress&) { ++reports; }, total_weight(plan));
    EXPECT_TRUE(drive(plan, {every_unit(plan), [&](const UnitResult& done) { total += done.value; },
                             [&](double part) { weight += part, meter.advance(part); }}));
    EXPECT_EQ(to_string(total), "15126330140441832324300");
    EXPECT_EQ(weight.load(), 820);
    EXPECT_GE(reports, 1);
}

TEST(SharedStateDispatcher, ReportsOnlyWholeUnitsAfterAStop) {
    for (int last_part = 1; last_part < 820; last_part += 37) {
        std::stop_source stop;
        std::atomic<int> started = 0;
        const StairsPlan plan([&](Unit, const std::stop_token& token) {
            if (++started == last_part) stop.request_stop();
            throw_if_stopped(token);
            return Total{1};
        });
        const auto check = [](const UnitResult& done) { EXPECT_EQ(done.value, done.unit + 1); };
        EXPECT_FALSE(drive(plan, {every_unit(plan), check}, stop.get_token()));
    }
}

TEST(SharedStateDispatcher, AFailureHaltsTheOtherThreadsAndIsRethrown) {
    const StairsPlan plan([](Unit unit, const std::stop_token& token) -> Total {
        if (unit == 1) throw Error(ErrorCode::system, "failed");
        for (;; std::this_thread::yield()) throw_if_stopped(token);
    });
    EXPECT_THROW(drive(plan, {every_unit(plan), [](const UnitResult&) { ADD_FAILURE(); }}), Error);
}

TEST(SharedStateSplit, ThreadsShareTablesWithAnyCache) {
    for (const std::uint64_t mebibytes : {26, 1000}) {
        const split::TileExecutor plan(open_squares(Board(14)), find_kernel(""),
                                       {4, mebibytes << 20});
        Total total = 0;
        EXPECT_TRUE(
            drive(plan, {every_unit(plan), [&](const UnitResult& done) { total += done.value; }}));
        EXPECT_EQ(total, test::published_total(14));
    }
}

/// The sum of the first `most` units, on four threads while a fifth asks how far they have come.
Total sum_beside_a_watcher(const Executor& plan, Unit most = UINT64_MAX) {
    const std::jthread watcher([&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
            EXPECT_GE(plan.weight_under_way(), -1e-3);
        }
    });
    Total sum = 0;
    const auto next = every_unit(plan);
    EXPECT_TRUE(drive(plan, {[&] { return most-- > 0 ? next() : std::nullopt; },
                             [&](const UnitResult& done) { sum += done.value; }}));
    return sum;
}

TEST(SharedStatePlans, ThreadsShareTheExecutorOfEach) {
    for (const std::string& plan : available_plans()) {
        const Job job = make_job(Board(13), {.threads = 4, .plan = plan});
        EXPECT_EQ(sum_beside_a_watcher(*job.executor), test::published_total(13)) << plan;
    }
    const Job turns = make_job(Board(16), {.threads = 4, .symmetric = Symmetry::half_turn});
    const Total alone = run_plan(*turns.executor, {});
    EXPECT_EQ(sum_beside_a_watcher(*turns.executor), alone);
}

TEST(SharedStatePlans, ThreadsShareTheTablesOfALargeBoard) {
    const auto job = [] { return make_job(Board(19), {.threads = 4}); };
    const Job alone = job();
    Total expected = 0;
    const auto next = every_unit(*alone.executor);
    for (int i = 0; i < 6; ++i) expected += unit_value(*alone.executor, next().value());
    EXPECT_EQ(sum_beside_a_watcher(*job().executor, 6), expected);
}

struct Numbered {
    int number;
    [[nodiscard]] static std::size_t bytes() { return 100'000; }
};

TEST(SharedStateCache, BuildsOnceWhileThereIsRoomAndStaysWithinItsLimit) {
    for (const std::uint64_t limit : {350'000, 10'000'000}) {
        split::TableCache cache(limit);
        std::atomic<int> builds = 0;
        std::vector<std::jthread> threads(4);
        for (std::jthread& thread : threads) {
            thread = std::jthread([&] {
                for (int i = 0; i < 500; ++i) {
                    const auto table =
                        cache.get<Numbered>({i % 10}, [&] { return ++builds, Numbered{i % 10}; });
                    EXPECT_EQ(table->number, i % 10);
                    EXPECT_LE(cache.bytes(), limit);
                }
            });
        }
        threads.clear();
        EXPECT_EQ(builds == 10, limit > 10 * Numbered::bytes());
    }
}

TEST(SharedStateCache, BuildsAgainAfterAStoppedBuild) {
    split::TableCache cache(1'000'000);
    EXPECT_THROW(static_cast<void>(cache.get<Numbered>({}, []() -> Numbered { throw Stopped{}; })),
                 Stopped);
    EXPECT_EQ(cache.get<Numbered>({}, [] { return Numbered{7}; })->number, 7);
}

TEST(Progress, IsWeightedAndCountsEarlierRuns) {
    std::vector<double> fractions;
    ProgressMeter meter([&](const Progress& progress) { fractions.push_back(progress.fraction); },
                        200, 50);
    meter.advance(100);
    EXPECT_EQ(fractions, std::vector{0.75});
    const StairsPlan plan({});
    EXPECT_EQ(total_weight(plan, 1, 20), 2 + 22);
}

TEST(SharedStateProgress, ReportsThoughNoPartEndsAndHaltsIfThatThrows) {
    const StairsPlan plan({});
    Halt halt({});
    ProgressMeter meter([](const Progress&) { throw std::logic_error("from the callback"); }, 10);
    meter.start_heartbeat(plan, 1, halt);
    for (int tries = 0; tries < 3000 && !halt.token().stop_requested(); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    EXPECT_THROW(halt.finish(), std::logic_error);
}

TEST(SharedStateProgress, GivesNoTimeLeftFromTheFirstPartAlone) {
    std::vector<Progress> reports;
    ProgressMeter meter([&](const Progress& progress) { reports.push_back(progress); }, 1000);
    std::this_thread::sleep_for(std::chrono::milliseconds(150));
    meter.advance(1);
    EXPECT_FALSE(reports.at(0).seconds_left);
    std::this_thread::sleep_for(std::chrono::duration<double>(reports[0].elapsed_seconds));
    meter.advance(999);
    EXPECT_EQ(reports.at(1).seconds_left, 0);
}

}  // namespace
}  // namespace nqueens
