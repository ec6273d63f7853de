#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

#include "nqueens/machine.hpp"
#include "run/runner.hpp"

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

TEST(Threads, AsManyAsAreAskedForWorkAtOnceUpTo16ACore) {
    const int most = std::max<int>(16 * usable_cores(), std::thread::hardware_concurrency());
    for (const int threads : {1, 2, 12, std::min(most + 10, 500)}) {
        const std::size_t expected = std::min(threads, most);
        const Meeting meeting(expected);
        EXPECT_EQ(run_plan(meeting, {threads}), meeting.units());
        EXPECT_EQ(meeting.threads(), expected);
    }
}

}  // namespace
}  // namespace nqueens
