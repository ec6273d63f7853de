// The first and the last line of a timed log.

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>

#include "nqueens/machine.hpp"
#include "terminal/log.hpp"
#include "terminal/words.hpp"

namespace nqueens::app {
namespace {

const auto run_began = std::chrono::steady_clock::now();
std::atomic<bool> start_is_logged = false;
std::atomic<bool> end_is_logged = false;

void log_start_with(const std::string& how) {
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    log_timed(fmt::format("start: host {}, process {}, release {}, {}; {}", host.data(), getpid(),
                          version(), how, arguments_as_typed));
}

}  // namespace

void log_start(const CountStart& start, std::optional<Shard> shard) {
    start_is_logged = true;
    if (!has_timed_log()) return;
    log_start_with(fmt::format("kernel {}, plan {}, shard {}, threads {}, memory {}, device {}",
                               start.kernel, start.plan, to_string(shard.value_or(Shard())),
                               start.threads, describe_bytes(start.memory_bytes), start.device));
}

void log_start() {
    if (start_is_logged.exchange(true) || !has_timed_log()) return;
    log_start_with(fmt::format("fastest kernel {}, usable cores {}, usable memory {}",
                               available_kernels().front(), usable_cores(),
                               describe_bytes(usable_memory_bytes())));
}

void log_end(const std::string& how) {
    if (end_is_logged.exchange(true)) return;
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - run_began;
    log_timed(fmt::format("end: {}, after {}", how, describe_seconds(elapsed.count())));
}

}  // namespace nqueens::app
