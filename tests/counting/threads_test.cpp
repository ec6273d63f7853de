// How many threads run, and what a program that has threads or children of its own may count on.

#include <gtest/gtest.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <future>
#include <mutex>
#include <set>
#include <thread>

#include "ledger/reader.hpp"
#include "nqueens/cluster.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/merge.hpp"
#include "nqueens/solutions.hpp"
#include "run/runner.hpp"
#include "run/threads.hpp"
#include "support/paths.hpp"

namespace nqueens {
namespace {

/// Each unit waits until `expected` threads have taken one, and then leaves time for more to come.
class Meeting final : public Executor {
  public:
    explicit Meeting(std::size_t expected) : expected_(expected) {}

    [[nodiscard]] Unit units() const override { return 2 * expected_; }
    [[nodiscard]] double weight(Unit /*unit*/) const override { return 1; }
    [[nodiscard]] Total value(Unit /*unit*/, std::uint64_t /*part*/,
                              const std::stop_token& /*stop*/) const override {
        std::unique_lock lock(mutex_);
        threads_.insert(std::this_thread::get_id());
        arrived_.notify_all();
        if (!arrived_.wait_for(lock, std::chrono::seconds(30),
                               [&] { return threads_.size() >= expected_; }))
            throw Stopped{};
        arrived_.wait_for(lock, std::chrono::milliseconds(30), [] { return false; });
        return 1;
    }
    [[nodiscard]] std::size_t threads() const { return threads_.size(); }

  private:
    std::size_t expected_;
    mutable std::mutex mutex_;
    mutable std::condition_variable arrived_;
    mutable std::set<std::thread::id> threads_;
};

TEST(Threads, AsManyAsAreReportedWorkAtOnceUpTo16ACore) {
    const int most = std::max<int>(16 * usable_cores(), std::thread::hardware_concurrency());
    for (const int threads : {1, 2, 12, std::min(most + 10, 500)}) {
        const int expected = std::min(threads, most);
        const Meeting meeting(expected);
        const UnitsRun ran = run_units(meeting, {every_unit(meeting), [](const UnitResult&) {}},
                                       resolve_threads(threads), {});
        EXPECT_TRUE(ran.is_whole);
        EXPECT_EQ(ran.threads, expected);
        EXPECT_EQ(static_cast<int>(meeting.threads()), expected);
        EXPECT_EQ(count(Board(6), {.threads = threads}).threads, expected);
        EXPECT_EQ(estimate(Board(6), {.threads = threads})->threads, expected);
    }
}

TEST(Threads, OnlyTheCallersIsReportedIfNothingIsCounted) {
    const test::ScratchDir folder;
    const CountOptions options{.threads = 3, .ledger = folder.path() / "a.ledger"};
    EXPECT_EQ(count(Board(8), options).threads, 3);
    EXPECT_EQ(count(Board(8), options).threads, 1);
    EXPECT_EQ(merge({options.ledger}, {.threads = 3})->count.threads, 1);
    EXPECT_EQ(merge({options.ledger}, {.audit = 5, .threads = 3})->count.threads, 3);
}

TEST(Threads, CountInsideATaskThatIsCancelled) {
    tbb::task_group group;
    std::optional<Total> total;
    group.run_and_wait([&] {
        group.cancel();
        total = count(Board(10), {.threads = 3}).total;
    });
    EXPECT_EQ(total, 724U);
}

class Callback : public testing::Test {
  protected:
    /// The first time, does all that docs/library.md allows a callback.
    void use_tasks_and_count() {
        if (std::exchange(was_called, true)) return;
        EXPECT_EQ(tbb::this_task_arena::max_concurrency(), threads - 1) << "in the count's arena";
        const auto ran = std::make_shared<std::promise<void>>();
        const std::future<void> done = ran->get_future();
        tbb::this_task_arena::enqueue([ran] { ran->set_value(); });
        EXPECT_EQ(done.wait_for(std::chrono::seconds(20)), std::future_status::ready);
        tbb::task_group group;
        group.run([] { EXPECT_EQ(count(Board(8), {.threads = 2}).total, 92U); });
        group.wait();
    }
    void TearDown() override { EXPECT_TRUE(was_called); }

    /// Not the size of an ordinary arena.
    const int threads = tbb::this_task_arena::max_concurrency() + 1;
    bool was_called = false;
};

TEST_F(Callback, OfProgressMayUseTasks) {
    const auto on_progress = [&](const Progress&) { use_tasks_and_count(); };
    EXPECT_EQ(count(Board(10), {.threads = threads, .on_progress = on_progress}).total, 724U);
}

TEST_F(Callback, OfAListMayUseTasks) {
    const auto take = [&](std::span<const int>) { return use_tasks_and_count(), false; };
    // The other threads have more to list than they can hold, so none of them is ever idle.
    EXPECT_EQ(list(Board(18), take, {.threads = threads}).ending, Ending::declined);
}

TEST_F(Callback, OfAWorkerMayUseTasks) {
    Unit next = 0;
    work(ledger::Header{Board(6), "backtrack-1", 5}.line(),
         {.threads = threads,
          .next_unit = [&] { return next < 5 ? std::optional(next++) : std::nullopt; },
          .on_result = [&](const std::string&) { use_tasks_and_count(); }});
}

TEST(Fork, AChildCountsAfterItsParentHas) {
    ASSERT_EQ(count(Board(12), {.threads = 3}).total, 14200U);
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(count(Board(13), {.threads = 3}).total == 73712U ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
}

TEST(Fork, AChildDoesNotKeepTheLedgerLocked) {
    const test::ScratchDir folder;
    pid_t child = -1;
    CountOptions options{.ledger = folder.path() / "a.ledger"};
    options.on_progress = [&](const Progress&) {
        if (child == -1) child = fork();
        if (child != 0) return;
        sleep(60);
        _exit(0);
    };
    EXPECT_EQ(count(Board(10), options).total, 724U);
    ASSERT_GT(child, 0);
    EXPECT_NO_THROW(static_cast<void>(count(Board(10), options)));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
}

}  // namespace
}  // namespace nqueens
