// Driven by plain threads, which ThreadSanitizer can follow.

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <thread>

#include "batch/deadlines.hpp"
#include "run/in_order.hpp"

namespace nqueens::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

template <class Work>
void on_threads(int count, const Work& work) {
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (int i = 0; i < count; ++i) threads.emplace_back(work);
}

TEST(OrderedOutput, KeepsTheOrderOfJobsWithinItsMemory) {
    constexpr int threads = 6;
    constexpr std::size_t max_bytes = 16;
    constexpr OrderedOutput::Ticket jobs = 600;
    const auto writes_of = [](OrderedOutput::Ticket job) { return job % 7 == 0 ? 60 : job % 3; };

    Bytes received;
    std::atomic<std::size_t> written = 0;
    OrderedOutput output(
        [&](OrderedOutput::Bytes bytes) {
            EXPECT_LE(written, received.size() + max_bytes + 2);
            received.insert(received.end(), bytes.begin(), bytes.end());
            std::this_thread::yield();
            return true;
        },
        8, max_bytes);
    on_threads(threads, [&] {
        for (OrderedOutput::Ticket job = 0; job < jobs; output.end_job(job)) {
            job = *output.begin_job();
            for (std::size_t i = 0; job < jobs && i < writes_of(job); ++i, ++written) {
                output.write(job, Bytes{static_cast<std::uint8_t>(job + i)});
            }
        }
    });

    Bytes expected;
    for (OrderedOutput::Ticket job = 0; job < jobs; ++job) {
        for (std::size_t i = 0; i < writes_of(job); ++i) expected.push_back(job + i);
    }
    EXPECT_EQ(received, expected);
}

TEST(OrderedOutput, HoldsALaterJobBackUntilTheEarlierEnds) {
    Bytes received;
    OrderedOutput output(
        [&](OrderedOutput::Bytes bytes) {
            received.insert(received.end(), bytes.begin(), bytes.end());
            return true;
        },
        4, 100);
    const auto first = *output.begin_job();
    const auto second = *output.begin_job();
    output.write(second, Bytes{2});
    output.write(first, Bytes{1});
    EXPECT_EQ(received, Bytes{1});
    output.end_job(first);
    EXPECT_EQ(received, (Bytes{1, 2}));
}

TEST(OrderedOutput, ASinkThatDeclinesReleasesEveryThread) {
    int calls = 0;
    OrderedOutput output([&](OrderedOutput::Bytes) { return ++calls < 50; }, 3, 2);
    on_threads(5, [&] {
        while (const auto job = output.begin_job()) {
            for (int i = 0; i < 4; ++i) output.write(*job, Bytes{0});
            output.end_job(*job);
        }
    });
    EXPECT_EQ(calls, 50);
}

TEST(OrderedOutput, ClosingReleasesAThreadThatWaitsForRoom) {
    OrderedOutput output([](OrderedOutput::Bytes) { return true; }, 1, 1);
    ASSERT_TRUE(output.begin_job());
    std::latch started(1);
    const std::jthread waiter([&] {
        started.count_down();
        EXPECT_FALSE(output.begin_job());
    });
    started.wait();
    output.close();
}

TEST(Deadlines, StopOnlyTheWorkThatIsOverdue) {
    Deadlines deadlines;
    const std::stop_source patient;
    deadlines.add(patient, 1000);
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            const std::stop_source own;
            const Stopwatch watch;
            deadlines.add(own, 0.02);
            while (!own.stop_requested() && watch.seconds() < 20) std::this_thread::yield();
            EXPECT_TRUE(own.stop_requested());
        });
    }
    threads.clear();
    EXPECT_FALSE(patient.stop_requested());
}

}  // namespace
}  // namespace nqueens::test
