#include "common/interruption.hpp"

#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <mutex>

#include "common/log.hpp"
#include "common/quantities.hpp"

namespace nqueens::app {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto poll_interval = std::chrono::milliseconds(20);
constexpr auto grace = std::chrono::milliseconds(900);

std::atomic<int> caught_signal = 0;

void handle_signals_with(void (*handler)(int)) {
    struct sigaction action {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

}  // namespace

Interruption::Interruption(std::optional<double> time_limit_seconds)
    : time_limit_seconds_(time_limit_seconds),
      watcher_([this](const std::stop_token& dismissed) { watch(dismissed); }) {
    handle_signals_with([](int signal) { caught_signal = signal; });
}

Interruption::~Interruption() { handle_signals_with(SIG_DFL); }

/// A signal handler may do next to nothing, so this thread acts for it.
void Interruption::watch(const std::stop_token& dismissed) {
    const Clock::time_point start = Clock::now();
    std::optional<Clock::time_point> signalled_at;
    std::mutex mutex;
    std::condition_variable_any sleeper;
    std::unique_lock lock(mutex);
    while (!dismissed.stop_requested()) {
        const Clock::time_point now = Clock::now();
        const double elapsed = std::chrono::duration<double>(now - start).count();
        if (caught_signal != 0 && !signalled_at) signalled_at = now;
        if (signalled_at || (time_limit_seconds_ && elapsed >= *time_limit_seconds_)) {
            stop_.request_stop();
        }
        if (signalled_at && now - *signalled_at > grace) end_process_if_signalled();
        sleeper.wait_for(lock, dismissed, poll_interval, [] { return false; });
    }
}

ExitCode Interruption::report_unfinished(const std::string& consequence) const {
    if (caught_signal == 0 && time_limit_seconds_) {
        log_error(fmt::format("stopped at the time limit of {}; {}",
                              describe_seconds(*time_limit_seconds_), consequence));
    } else {
        log_error(fmt::format("interrupted; {}", consequence));
    }
    return ExitCode::unfinished;
}

void Interruption::end_process_if_signalled() {
    if (caught_signal == 0) return;
    handle_signals_with(SIG_DFL);
    std::raise(caught_signal);
}

}  // namespace nqueens::app
