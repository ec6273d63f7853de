#include "run/ordered_output.hpp"

#include <utility>

namespace nqueens {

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

}  // namespace nqueens
