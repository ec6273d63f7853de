#include "cli/interruption.hpp"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cmath>
#include <csignal>
#include <thread>

#include "cli/values.hpp"
#include "terminal/log.hpp"
#include "terminal/output.hpp"
#include "terminal/words.hpp"

namespace nqueens::app {
namespace {

constexpr double grace_seconds = 0.9;

std::atomic<int> caught_signal = 0;
std::atomic<bool> pipe_is_watched = false;
double time_limit_seconds = INFINITY;

/// A signal handler may do next to nothing, so this thread acts for it until the process ends.
[[noreturn]] void watch(std::stop_source&& stop) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    for (double signalled_at = INFINITY;;
         std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
        const double now = std::chrono::duration<double>(Clock::now() - start).count();
        if (caught_signal != 0) signalled_at = std::fmin(signalled_at, now);
        if (caught_signal != 0 || now >= time_limit_seconds) stop.request_stop();
        if (now > signalled_at + grace_seconds) stop_watching();
        pollfd output{STDOUT_FILENO, 0, 0};
        if (pipe_is_watched && poll(&output, 1, 0) > 0) std::raise(SIGPIPE);
    }
}

}  // namespace

Option time_limit_option() {
    const auto take = [](const std::string& text) { time_limit_seconds = parse_seconds(text); };
    return {"--time-limit", "TIME", "Stop, unfinished, after this long: 90s, 10m, 2h", take,
            "90s 10m 2h"};
}

std::stop_token watch_for_stop() {
    static const std::stop_token token = [] {
        const std::stop_source stop;
        std::thread(watch, stop).detach();
        for (const int signal : {SIGINT, SIGTERM}) {
            std::signal(signal, [](int caught) { caught_signal = caught; });
        }
        return stop.get_token();
    }();
    return token;
}

void watch_for_closed_pipe(bool on) { pipe_is_watched = on && output_is_pipe(); }

ExitCode report_unfinished(const std::string& consequence) {
    log_error((caught_signal != 0 || std::isinf(time_limit_seconds)
                   ? "interrupted"
                   : "stopped at the time limit of " + describe_seconds(time_limit_seconds)) +
              "; " + consequence);
    return ExitCode::unfinished;
}

void stop_watching() {
    if (caught_signal == 0) return;
    std::signal(caught_signal, SIG_DFL);
    std::raise(caught_signal);
}

}  // namespace nqueens::app
