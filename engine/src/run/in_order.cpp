#include "run/in_order.hpp"

#include <oneapi/tbb/task_group.h>

#include <utility>

#include "run/halt.hpp"
#include "run/threads.hpp"

namespace nqueens {
namespace {

// Jobs differ in length a hundredfold, so the threads must be able to run well past a slow one.
constexpr std::size_t jobs_per_thread = 64;
constexpr std::size_t max_held_bytes = std::size_t{8} << 20;

}  // namespace

OrderedOutput::OrderedOutput(Sink sink, std::size_t max_jobs, std::size_t max_bytes)
    : sink_(std::move(sink)), max_jobs_(max_jobs), max_bytes_(max_bytes) {}

std::optional<OrderedOutput::Ticket> OrderedOutput::begin_job() {
    std::unique_lock lock(mutex_);
    room_.wait(lock, [this] { return closed_ || jobs_.size() < max_jobs_; });
    if (closed_) return std::nullopt;
    jobs_.emplace_back();
    return oldest_ + jobs_.size() - 1;
}

void OrderedOutput::write(Ticket job, Bytes bytes) {
    std::unique_lock lock(mutex_);
    // The oldest job must get past a full store, since only its end lets the rest out.
    room_.wait(lock, [&] {
        return closed_ || held_bytes_ < max_bytes_ ||
               (job == oldest_ && jobs_.front().held.empty());
    });
    if (closed_) return;
    std::vector<std::uint8_t>& held = jobs_[job - oldest_].held;
    held.insert(held.end(), bytes.begin(), bytes.end());
    held_bytes_ += bytes.size();
    deliver(lock);
}

void OrderedOutput::end_job(Ticket job) {
    std::unique_lock lock(mutex_);
    jobs_[job - oldest_].ended = true;
    deliver(lock);
}

void OrderedOutput::close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    room_.notify_all();
}

void OrderedOutput::deliver(std::unique_lock<std::mutex>& lock) {
    if (std::exchange(delivering_, true)) return;
    while (!closed_ && !jobs_.empty()) {
        if (!jobs_.front().held.empty()) {
            const std::vector<std::uint8_t> bytes = std::exchange(jobs_.front().held, {});
            lock.unlock();
            const bool go_on = sink_(bytes);
            lock.lock();
            held_bytes_ -= bytes.size();
            closed_ = closed_ || !go_on;
        } else if (jobs_.front().ended) {
            jobs_.pop_front();
            ++oldest_;
        } else {
            break;
        }
        room_.notify_all();
    }
    delivering_ = false;
}

Ending run_in_order(int threads, const NextJob& next_job, const OrderedOutput::Sink& sink,
                    const std::stop_token& stop) {
    Halt halt(stop);
    bool declined = false;
    OrderedOutput output(
        [&](OrderedOutput::Bytes bytes) {
            call_back([&] { declined = !sink(bytes); });
            if (declined) halt.request_stop();
            return !declined;
        },
        jobs_per_thread * threads, max_held_bytes);
    const std::stop_token& halted = halt.token();
    const std::stop_callback close_on_halt(halted, [&] { output.close(); });

    std::mutex taking;
    const auto run_jobs = [&] {
        for (;;) {
            std::unique_lock lock(taking);
            throw_if_stopped(halted);
            OrderedJob job;
            call_back([&] { job = next_job(halted); });
            if (!job) return;
            const std::optional<OrderedOutput::Ticket> ticket = output.begin_job();
            if (!ticket) throw Stopped{};
            lock.unlock();
            job([&](OrderedOutput::Bytes bytes) { output.write(*ticket, bytes); }, halted);
            output.end_job(*ticket);
        }
    };
    const auto work = [&] { halt.guard(run_jobs); };
    // Blocking inside a task is safe here: a thread waits only for jobs that are already running.
    const auto work_together = [&] {
        tbb::task_group group;
        for (int i = 1; i < threads; ++i) group.run(work);
        group.run_and_wait(work);
    };
    if (threads == 1) {
        with_ample_stack(work);  // As in a count, one thread has no need of oneTBB.
    } else {
        with_threads(threads, work_together);
    }
    halt.finish();
    if (declined) return Ending::declined;
    return halted.stop_requested() ? Ending::stopped : Ending::exhausted;
}

}  // namespace nqueens
