#include "job.hpp"

#include <chrono>
#include <csignal>
#include <utility>

namespace nqueens::python {
namespace {

/// A megabyte of columns, beside which Python's own steps cost nothing.
constexpr std::size_t full_weight = 1 << 18;

/// Python's handlers would cut the work's system calls short. Its threads inherit this.
void leave_signals_to_the_caller() {
    sigset_t signals;
    sigfillset(&signals);
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&signals, fault);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

/// Requests `stop` after so long, unless the thread is destroyed before.
std::jthread alarm_for(std::stop_source& stop, double seconds) {
    return std::jthread([&stop, seconds](const std::stop_token& needless) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(
            lock, needless, std::chrono::duration<double>(seconds), [] { return false; });
        if (!needless.stop_requested()) stop.request_stop();
    });
}

}  // namespace

void Job::post(std::size_t weight, const auto& change) {
    std::unique_lock lock(mutex_);
    const auto has_room = [this] { return weight_ < full_weight; };
    if (weight > 0 && !has_room()) for_work_.wait(lock, stop(), has_room);
    if (weight > 0 && stop_.stop_requested()) return;
    weight_ += weight;
    change();
    if (is_worth_taking()) for_caller_.notify_all();
}

Job::Job(std::function<void(Job&)> work, std::optional<double> seconds)
    : thread_([this, run = std::move(work), seconds] {
          leave_signals_to_the_caller();
          try {
              const std::jthread alarm = seconds ? alarm_for(stop_, *seconds) : std::jthread();
              run(*this);
          } catch (...) {
              failure_ = std::current_exception();
          }
          post(0, [this] {
              news_.has_ended = true;
              news_.is_cut_short = stop_.stop_requested();
          });
      }) {}

bool Job::is_worth_taking() const {
    return news_.has_ended || news_.progress || !news_.warnings.empty() || !news_.counts.empty() ||
           weight_ >= full_weight;
}

void Job::feed(std::optional<BoardEntry> board) {
    const std::scoped_lock lock(mutex_);
    fed_.push_back(std::move(board));
    for_work_.notify_all();
}

void Job::wait(double seconds) {
    std::unique_lock lock(mutex_);
    for_caller_.wait_for(lock, std::chrono::duration<double>(seconds),
                         [this] { return is_worth_taking(); });
}

News Job::take() {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(weight_, 0) > 0) for_work_.notify_all();
    return std::exchange(news_, {});
}

void Job::halt() {
    stop_.request_stop();
    std::call_once(joined_, [this] { thread_.join(); });
}

void Job::rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
}

std::optional<BoardEntry> Job::next_board() {
    std::unique_lock lock(mutex_);
    if (!for_work_.wait(lock, stop(), [this] { return !fed_.empty(); })) return std::nullopt;
    std::optional<BoardEntry> board = std::move(fed_.front());
    fed_.pop_front();
    return board;
}

void Job::report(const Progress& progress) {
    post(0, [&] { news_.progress = progress; });
}

void Job::warn(const std::string& message) {
    post(0, [&] { news_.warnings.push_back(printable(message)); });
}

void Job::add(std::optional<Total> count) {
    post(1, [&] { news_.counts.push_back(count); });
}

void Job::add(std::span<const int> columns) {
    post(columns.size() + 1, [&] {
        ++news_.solutions;
        news_.columns.insert(news_.columns.end(), columns.begin(), columns.end());
    });
}

void Job::add(BoardEntry board) {
    const std::size_t side = board.board.size() + 1;
    post(side * side, [&] { news_.boards.push_back(std::move(board)); });
}

}  // namespace nqueens::python
