#include "nqueens/benchmark.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>
#include <string>
#include <vector>

#include "benchmark/machine_facts.hpp"
#include "benchmark/rounds.hpp"
#include "benchmark/standard_run.hpp"
#include "benchmark/timing.hpp"
#include "nqueens/machine.hpp"
#include "support/paths.hpp"

namespace nqueens::bench {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

constexpr std::array<Load, 2> small_loads{{{Method::backtrack, "backtrack-1", 9, Method::split},
                                           {Method::split, "split-1", 10, Method::backtrack}}};

template <typename Call>
std::optional<ErrorCode> error_of(const Call& call) try {
    static_cast<void>(call());
    return std::nullopt;
} catch (const Error& error) {
    return error.code();
}

/// 100 units of three parts, each worth 1, but for one call that gives 2.
class Ones final : public Executor {
  public:
    explicit Ones(int wrong_call = -1) : wrong_call_(wrong_call) {}
    [[nodiscard]] Unit units() const override { return 100; }
    [[nodiscard]] double weight(Unit unit) const override { return 1.0 + unit % 7; }
    [[nodiscard]] std::uint64_t parts(Unit /*unit*/) const override { return 3; }
    [[nodiscard]] Total value(Unit /*unit*/, std::uint64_t /*part*/,
                              const std::stop_token& /*stop*/) const override {
        return calls++ == wrong_call_ ? 2 : 1;
    }

    mutable std::atomic<int> calls = 0;

  private:
    int wrong_call_;
};

TEST(Rounds, AreWholeAndAtLeastOne) {
    const Ones ones;
    RoundTimer timer(ones, 300);
    ASSERT_TRUE(timer.run(1, 0, {}, [] {}));
    EXPECT_EQ(ones.calls, 300);
    ASSERT_TRUE(timer.run(3, 0.02, {}, [] {}));
    EXPECT_EQ(ones.calls % 300, 0);
}

TEST(Rounds, AWrongResultInAnyRoundIsAMismatch) {
    for (const int wrong_call : {0, 299, 300, 750}) {
        const Ones ones(wrong_call);
        RoundTimer timer(ones, 300);
        const auto one_round = [&] { return timer.run(1, 0, {}, [] {}); };
        for (int round = 0; round < wrong_call / 300; ++round) ASSERT_TRUE(one_round());
        EXPECT_EQ(error_of(one_round), ErrorCode::mismatch) << wrong_call;
    }
}

TEST(StandardRun, WorkloadIsThatOfItsName) {
    EXPECT_EQ(workload_name, "standard-1");
    EXPECT_THAT(standard_loads,
                ElementsAre(FieldsAre(Method::backtrack, "backtrack-1", 17, Method::split),
                            FieldsAre(Method::split, "split-2", 18, Method::backtrack)));
}

TEST(StandardRun, RoundsComeInEvenBundles) {
    for (const Load& load : standard_loads) {
        const Job job = job_for_load(load, "");
        const Rounds rounds(*job.executor);
        std::vector<double> weights(rounds.bundles());
        for (Unit unit = 0; unit < weights.size(); ++unit) weights[unit] = rounds.weight(unit);
        EXPECT_LT(std::ranges::max(weights), std::reduce(weights.begin(), weights.end()) / 15);
        EXPECT_LE(weights.size(), 49U);
    }
}

TEST(StandardRun, SweepsFromOneThreadToAll) {
    EXPECT_THAT(sweep_up_to(1), ElementsAre(1));
    EXPECT_THAT(sweep_up_to(8), ElementsAre(1, 2, 4, 8));
    EXPECT_THAT(sweep_up_to(12), ElementsAre(1, 2, 4, 8, 12));
}

TEST(StandardRun, ScoresEachMethodOnEachNumberOfThreads) {
    const Benchmark result =
        run_workload(small_loads, {.threads = {3, 1}, .runs = 3, .seconds = 0.1});
    EXPECT_TRUE(result.is_finished);
    EXPECT_THAT(result.date, testing::MatchesRegex("20..-..-..T..:..:..Z"));
    std::vector<std::string> rows;
    for (const Timing& timing : result.timings) {
        rows.push_back(timing.plan + " " + to_string(timing.total) + " " +
                       std::to_string(timing.threads));
        EXPECT_EQ(timing.workload, workload_name);
        EXPECT_THAT(timing.runs, testing::AnyOf(1, 2, 3));
        EXPECT_DOUBLE_EQ(timing.score * 1e6 * timing.median_seconds, timing.total);
    }
    EXPECT_THAT(rows, ElementsAre("backtrack-1 352 1", "backtrack-1 352 3", "split-1 724 1",
                                  "split-1 724 3"));
}

TEST(StandardRun, MakesOnlyOneRunIfTheTimeIsUp) {
    const Benchmark result = run_workload(small_loads, {.threads = {1}, .seconds = 1e-9});
    EXPECT_TRUE(result.is_finished);
    EXPECT_THAT(result.timings,
                ElementsAre(testing::Field(&Timing::runs, 1), testing::Field(&Timing::runs, 1)));
}

TEST(StandardRun, AStopKeepsOnlyTheFinishedRuns) {
    std::stop_source stop;
    int reports_while_timing = 0;
    BenchmarkOptions options{.threads = {1}, .runs = 1000, .seconds = 2, .stop = stop.get_token()};
    options.on_progress = [&](const Progress& progress) {
        // Three reports are 0.2 s apart at the least, which is many runs.
        if (progress.seconds_left && ++reports_while_timing == 3) stop.request_stop();
        if (progress.elapsed_seconds > 1.9) stop.request_stop();
    };
    const Benchmark result = run_workload(small_loads, options);
    EXPECT_FALSE(result.is_finished);
    ASSERT_FALSE(result.timings.empty());
    EXPECT_LT(result.timings.front().runs, 1000);
    EXPECT_THAT(standard_benchmark(options).timings, testing::IsEmpty());
}

TEST(StandardRun, RefusesOptionsThatItCannotHonour) {
    for (const BenchmarkOptions& options : {BenchmarkOptions{.threads = {0}},
                                            {.method = Method::sparse},
                                            {.plan = "split-1"},
                                            {.kernel = "abacus"},
                                            {.runs = 0},
                                            {.seconds = 0}}) {
        EXPECT_EQ(error_of([&] { return standard_benchmark(options); }), ErrorCode::bad_input);
    }
}

TEST(OneBoard, RunsTheDefaultPlanUnlessAnotherIsNamed) {
    const Benchmark result = benchmark(12, {.threads = {2, 1}, .runs = 2});
    ASSERT_EQ(result.timings.size(), 2U);
    EXPECT_EQ(result.timings[0].threads, 2);
    EXPECT_EQ(result.timings[0].runs, 2);
    EXPECT_EQ(result.timings[0].plan, "split-1");
    EXPECT_EQ(result.timings[0].signature, 0x307bb81d59d397d9U);
    EXPECT_EQ(benchmark(12, {.plan = "backtrack-1", .runs = 1}).timings.at(0).signature,
              0x51044b2ccc682494U);
    EXPECT_DOUBLE_EQ(result.timings[0].speedup,
                     result.timings[1].median_seconds / result.timings[0].median_seconds);
    EXPECT_DOUBLE_EQ(result.timings[0].efficiency, result.timings[0].speedup / 2);
    EXPECT_EQ(benchmark(18, {.warmup = 0, .runs = 1}).timings.at(0).plan, "split-2");
    EXPECT_EQ(error_of([] { return benchmark(33); }), ErrorCode::bad_input);
}

TEST(OneBoard, GivesNoTimeLeftBeforeEachNumberOfThreadsIsTimed) {
    std::stop_source stop;
    std::vector<Progress> reports;
    BenchmarkOptions options{.threads = {1, 2}, .warmup = 0, .runs = 4, .stop = stop.get_token()};
    options.on_progress = [&](const Progress& progress) {
        reports.push_back(progress);
        if (progress.fraction > 5 / 8.0) stop.request_stop();
    };
    const Benchmark result = benchmark(10, options);
    ASSERT_FALSE(reports.empty());
    EXPECT_FALSE(reports.front().seconds_left);
    EXPECT_TRUE(reports.back().seconds_left);
    EXPECT_FALSE(result.is_finished);
    ASSERT_EQ(result.timings.size(), 2U);
    EXPECT_EQ(result.timings[0].runs, 3);
}

TEST(Timings, AreNoisyIfSpreadIdleOrFew) {
    const auto timing_of = [](const std::vector<double>& seconds, double busy) {
        Benchmark result;
        add_timing(result, {}, seconds);
        result.timings.at(0).busy = busy;
        return result.timings.at(0);
    };
    EXPECT_DOUBLE_EQ(timing_of({4, 1, 3, 2}, 1).spread(), 3 / 2.5);
    EXPECT_FALSE(timing_of({1, 1.04, 1.01}, 0.97).is_noisy());
    EXPECT_TRUE(timing_of({1, 1.06, 1.01}, 1).is_noisy());
    EXPECT_TRUE(timing_of({1, 1, 1}, 0.5).is_noisy());
    EXPECT_TRUE(timing_of({1, 1}, 1).is_noisy());
}

TEST(MachineFacts, CountSocketsCoresAndCaches) {
    const test::ScratchDir root;
    // Two sockets of two cores, one of which has two threads. The last thread is offline.
    for (const auto& [cpu, core, socket] :
         std::vector<std::array<std::string, 3>>{{"0", "0,4", "0"},
                                                 {"1", "1", "0"},
                                                 {"2", "2,5", "1"},
                                                 {"3", "3", "1"},
                                                 {"4", "0,4", "0"},
                                                 {"5", "2,5", "1"}}) {
        const std::string folder = "sys/devices/system/cpu/cpu" + cpu + "/";
        root.write(folder + "topology/thread_siblings_list", core + "\n");
        root.write(folder + "topology/physical_package_id", socket + "\n");
        root.write(folder + "cpufreq/scaling_governor", "performance\n");
        for (const auto& [index, level, type, size, shared] :
             std::vector<std::array<std::string, 5>>{
                 {"cache/index0/", "1", "Data", "32K", core},
                 {"cache/index1/", "3", "Unified", "8192K", socket}}) {
            const std::string cache = folder + index;
            root.write(cache + "level", level);
            root.write(cache + "type", type);
            root.write(cache + "size", size);
            root.write(cache + "shared_cpu_list", shared);
        }
    }
    root.write("sys/devices/system/cpu/cpu6/online", "0\n");
    root.write("etc/os-release", "NAME=x\nPRETTY_NAME=\"Some Linux 3\"\n");
    const MachineFacts facts = machine_facts(root.path());
    EXPECT_EQ(facts.sockets, 2);
    EXPECT_EQ(facts.cores, 4);
    EXPECT_EQ(facts.threads_per_core, 2);
    EXPECT_THAT(facts.caches,
                ElementsAre(FieldsAre("L1d", 128U << 10, 4), FieldsAre("L3", 16U << 20, 2)));
    EXPECT_EQ(facts.governor, "performance");
    EXPECT_THAT(facts.system, testing::StartsWith("Some Linux 3, Linux "));
    EXPECT_EQ(machine_facts(root.path() / "nothing").cores, 0);
}

}  // namespace
}  // namespace nqueens::bench
