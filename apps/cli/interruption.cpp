// A run is stopped in three steps. First the stop is requested, and the command winds up by itself.
// If it cannot, as when it is stuck writing to a full pipe, the watching thread says so and ends
// the process; the library has saved any ledger long before. And if that thread is stuck too, or
// could never be started, a timer's signal ends the process without a word.

#include "cli/interruption.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <csignal>
#include <system_error>
#include <thread>

#include "cli/options.hpp"
#include "terminal/log.hpp"
#include "terminal/output.hpp"
#include "terminal/words.hpp"

namespace nqueens::app {
namespace {

// Both count from the stop.
constexpr double seconds_to_wind_up = 0.75;
constexpr double seconds_to_live = 0.95;

/// Schedulers warn of a time limit by the last three.
constexpr std::array stop_signals{SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
constexpr std::array signal_names{"SIGINT", "SIGTERM", "SIGUSR1", "SIGUSR2", "SIGXCPU"};

std::atomic<int> caught_signal = 0;
std::atomic<bool> pipe_is_watched = false;
std::atomic<bool> run_has_ended = false;
double time_limit_seconds = INFINITY;

/// Zero cancels the timer.
void end_process_after(double seconds) {
    const auto micros = static_cast<long long>(std::ceil(seconds * 1e6));
    const itimerval timer{{}, {micros / 1'000'000, micros % 1'000'000}};
    setitimer(ITIMER_REAL, &timer, nullptr);
}

void end_by_caught_signal() {
    if (caught_signal == 0) return;
    prctl(PR_SET_DUMPABLE, 0);  // SIGXCPU would leave a core file.
    std::signal(caught_signal, SIG_DFL);
    std::raise(caught_signal);
}

void end_unfinished(int /*alarm*/) {
    end_by_caught_signal();
    _exit(static_cast<int>(ExitCode::unfinished));
}

void on_stop_signal(int signal) {
    if (caught_signal.exchange(signal) == 0) end_process_after(seconds_to_live);
}

/// The writer cannot go on, and the log should say why.
void on_closed_pipe(int signal) {
    caught_signal = signal;
    end_process_after(seconds_to_live);
}

/// A signal handler may do next to nothing, so this thread acts for it.
void watch(std::stop_source&& stop) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    double stop_at = time_limit_seconds;
    for (; !run_has_ended; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
        const double now = std::chrono::duration<double>(Clock::now() - start).count();
        if (caught_signal != 0) stop_at = std::fmin(stop_at, now);
        if (now >= stop_at) {
            hurry_logs();
            stop.request_stop();
        }
        if (now >= stop_at + seconds_to_wind_up) {
            stop_watching(report_unfinished("the run was held up, so its output may be cut short"));
            end_unfinished(0);
        }
        pollfd output{STDOUT_FILENO, 0, 0};
        if (pipe_is_watched && poll(&output, 1, 0) > 0) {
            caught_signal = SIGPIPE;
            stop_watching(ExitCode::unfinished);
        }
    }
}

std::stop_token start_watching() {
    sigset_t ours;
    sigemptyset(&ours);
    for (const int signal : stop_signals) sigaddset(&ours, signal);
    sigaddset(&ours, SIGALRM);
    std::signal(SIGALRM, end_unfinished);
    std::stop_source stop;
    double seconds_of_grace = seconds_to_live;
    try {
        std::thread(watch, stop).detach();
        for (const int signal : stop_signals) std::signal(signal, on_stop_signal);
        if (has_timed_log()) std::signal(SIGPIPE, on_closed_pipe);
    } catch (const std::system_error&) {
        log_warning(
            "cannot start a thread (see ulimit -u, -d and -v, and pids.max), so a signal or the "
            "time limit will end this run without a word");
        seconds_of_grace = 0;
    }
    pthread_sigmask(SIG_UNBLOCK, &ours, nullptr);
    if (has_time_limit()) {
        end_process_after(time_limit_seconds + seconds_of_grace);
        if (log_level() == LogLevel::verbose && !has_timed_log())
            log_detail("time limit: " + describe_seconds(time_limit_seconds));
    }
    return stop.get_token();
}

}  // namespace

Option time_limit_option() {
    const auto take = [](const std::string& text) { time_limit_seconds = parse_seconds(text); };
    return {"--time-limit", "TIME", "Stop, unfinished, after this long: 90s, 1h30m, 2-00:00:00",
            take, "90s 10m 2h"};
}

bool has_time_limit() { return std::isfinite(time_limit_seconds); }

std::stop_token watch_for_stop() {
    static const std::stop_token token = start_watching();
    return token;
}

void watch_for_closed_pipe(bool on) { pipe_is_watched = on && output_is_pipe(); }

ExitCode report_unfinished(const std::string& consequence) {
    const bool is_signalled = caught_signal != 0 || !has_time_limit();
    log_start();
    log_error((is_signalled
                   ? "interrupted"
                   : "stopped at the time limit of " + describe_seconds(time_limit_seconds)) +
              "; " + consequence);
    return ExitCode::unfinished;
}

bool output_was_closed() { return caught_signal == SIGPIPE; }

void stop_watching(ExitCode code) {
    constexpr std::array meanings{"done",
                                  "the answer is no",
                                  "bad usage or input",
                                  "unfinished",
                                  "results disagree, or a ledger is damaged",
                                  "the system failed"};
    run_has_ended = true;
    const int signal = caught_signal;
    const auto place = std::ranges::find(stop_signals, signal) - stop_signals.begin();
    log_end(signal == SIGPIPE ? "the output was closed (SIGPIPE)"
            : signal != 0     ? fmt::format("interrupted ({})", signal_names.at(place))
                              : fmt::format("{} (exit {})", meanings.at(static_cast<int>(code)),
                                            static_cast<int>(code)));
    end_by_caught_signal();
    if (code != ExitCode::unfinished) end_process_after(0);
}

}  // namespace nqueens::app
