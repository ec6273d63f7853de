#include "terminal/waiting.hpp"

#include <poll.h>

#include <atomic>

namespace nqueens::app {
namespace {

constexpr int milliseconds_between_looks = 50;

std::atomic<bool> hurried = false;

/// What `poll` has to tell, or 0 if nothing happened in time.
int wait_for_events(int descriptor, short events, bool patient) {
    pollfd watched{descriptor, events, 0};
    while (poll(&watched, 1, patient ? milliseconds_between_looks : 0) <= 0) {
        if (!patient || hurried) return 0;
    }
    return watched.revents;
}

}  // namespace

void hurry() { hurried = true; }

bool is_hurried() { return hurried; }

void wait_to_read(int descriptor) {
    if (wait_for_events(descriptor, POLLIN, true) == 0) throw Interrupted{};
}

bool can_write(int descriptor, bool patient) {
    return wait_for_events(descriptor, POLLOUT, patient) == POLLOUT;
}

}  // namespace nqueens::app
