// A short job is over before several threads could share it, and a long one wants them all. So
// every job first gets a brief trial on one thread, beside other trials. One that does not end in
// that time is started again when its turn comes, with the whole machine, while new trials wait.
// Little is lost that way, and a job's time limit always means time on the whole machine.
//
// No thread is in charge. Each reads a job, tries it, and then reports whatever is ready at the
// head of the line. So a thread that waits for input holds up nobody's result.

#include "batch/side_by_side.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <deque>
#include <exception>
#include <list>
#include <mutex>
#include <utility>

#include "base/clock.hpp"
#include "base/refuse.hpp"
#include "run/thread.hpp"

namespace nqueens {
namespace {

constexpr double trial_seconds = 0.05;
constexpr std::chrono::milliseconds tick_interval(10);
/// How far each thread may get ahead of the oldest job that has not reported.
constexpr std::size_t jobs_ahead = 16;

class SideBySide {
  public:
    SideBySide(int ways, const NextBatchJob& next, std::optional<double> seconds_each,
               std::stop_token stop)
        : ways_(ways), next_(next), seconds_each_(seconds_each), stop_(std::move(stop)) {}

    Ending run() {
        std::list<Thread> helpers;
        try {
            if (ways_ > 1 || seconds_each_)
                clock_.emplace(tick_interval, [this] { end_overdue(); });
            for (int way = 1; way < ways_; ++way) helpers.emplace_back([this] { work(); });
        } catch (const Error&) {
            // Fewer threads will do, but a time limit needs its clock.
            if (!clock_ && seconds_each_) throw;
        }
        work();
        helpers.clear();
        if (failure_) std::rethrow_exception(failure_);
        if (input_failure_) std::rethrow_exception(input_failure_);
        return was_stopped_ ? Ending::stopped : Ending::exhausted;
    }

  private:
    struct Place {
        std::unique_ptr<BatchJob> job;
        bool is_tried = false;
        bool is_settled = false;
        // Those of the attempt under way.
        double deadline = INFINITY;
        std::stop_source stop{};
    };

    void work() noexcept try {
        while (Place* const place = take()) {
            const double seconds = std::min(trial_seconds, seconds_each_.value_or(trial_seconds));
            const bool is_settled = ways_ > 1 && clock_ && attempt(*place, ways_, seconds);
            std::unique_lock lock(mutex_);
            place->is_tried = true;
            place->is_settled = is_settled;
            report_ready(lock);
        }
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        if (!failure_) failure_ = std::current_exception();
        is_closed_ = true;
        room_.notify_all();
    }

    /// The next job's place in the line, or null once the line is closed.
    Place* take() {
        const std::scoped_lock reading(reading_);
        std::unique_lock lock(mutex_);
        room_.wait(lock, [this] {
            return is_closed_ || (!is_running_alone_ && line_.size() < jobs_ahead * ways_);
        });
        if (is_closed_) return nullptr;
        lock.unlock();
        // One more job is taken after a stop, so that there is always one to report it.
        const bool is_last = stop_.stop_requested();
        std::unique_ptr<BatchJob> job;
        try {
            job = next_();
        } catch (...) {
            input_failure_ = std::current_exception();
        }
        lock.lock();
        if (!job || is_last) is_closed_ = true;
        if (!job) return nullptr;
        if (is_last) was_stopped_ = true;
        return &line_.emplace_back(Place{std::move(job)});
    }

    void report_ready(std::unique_lock<std::mutex>& lock) {
        if (std::exchange(is_reporting_, true)) return;
        while (!failure_ && !line_.empty() && line_.front().is_tried) {
            Place& head = line_.front();
            const bool needs_all = is_running_alone_ = !head.is_settled;
            lock.unlock();
            const bool is_cut_off =
                needs_all && !attempt(head, 1, seconds_each_) && stop_.stop_requested();
            head.job->report();
            lock.lock();
            if (is_cut_off) was_stopped_ = is_closed_ = true;
            is_running_alone_ = false;
            line_.pop_front();
            room_.notify_all();
        }
        is_reporting_ = false;
    }

    bool attempt(Place& place, int ways, std::optional<double> seconds) {
        std::stop_source own;
        const std::stop_callback follow(stop_, [&own] { own.request_stop(); });
        {
            const std::scoped_lock lock(mutex_);
            place.deadline = watch_.seconds() + seconds.value_or(INFINITY);
            place.stop = own;
        }
        return place.job->attempt(ways, own.get_token());
    }

    void end_overdue() {
        const std::scoped_lock lock(mutex_);
        const double now = watch_.seconds();
        for (Place& place : line_) {
            if (now >= place.deadline) place.stop.request_stop();
        }
    }

    const int ways_;
    const NextBatchJob& next_;
    const std::optional<double> seconds_each_;
    const std::stop_token stop_;
    const Stopwatch watch_;

    std::mutex reading_;
    std::exception_ptr input_failure_;

    std::mutex mutex_;  ///< For all that follows.
    std::condition_variable room_;
    std::deque<Place> line_;
    bool is_closed_ = false;
    bool is_reporting_ = false;
    bool is_running_alone_ = false;
    bool was_stopped_ = false;
    std::exception_ptr failure_;

    std::optional<Ticker> clock_;  ///< Last, so that it ends first.
};

}  // namespace

Ending run_side_by_side(int ways, const NextBatchJob& next, std::optional<double> seconds_each,
                        const std::stop_token& stop) {
    if (seconds_each && !(*seconds_each > 0)) refuse("the time for each board must be above zero");
    return SideBySide(ways, next, seconds_each, stop).run();
}

}  // namespace nqueens
