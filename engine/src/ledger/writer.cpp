#include "ledger/writer.hpp"

#include <chrono>
#include <condition_variable>
#include <utility>

#include "base/clock.hpp"

namespace nqueens::ledger {
namespace {

/// A killed process loses what was not written, and a power cut what was not synced.
constexpr auto write_interval = std::chrono::milliseconds(100);
constexpr double sync_interval_seconds = 3;

}  // namespace

Writer::Writer(File& file, Halt& halt)
    : file_(file), halt_(halt), thread_([this](const std::stop_token& closing) {
          halt_.guard([&] { keep_saving(closing); });
      }) {}

void Writer::add(std::string_view line) {
    const std::scoped_lock lock(mutex_);
    pending_.append(line).push_back('\n');
}

void Writer::keep_saving(const std::stop_token& closing) {
    std::condition_variable_any sleeper;
    Stopwatch since_sync;
    bool is_synced = true;
    for (bool is_last = false; !is_last;) {
        std::unique_lock lock(mutex_);
        sleeper.wait_for(lock, closing, write_interval, [] { return false; });
        is_last = closing.stop_requested();
        const std::string lines = std::exchange(pending_, {});
        lock.unlock();

        file_.append(lines);
        is_synced = is_synced && lines.empty();
        if (is_synced) continue;
        if (is_last || halt_.token().stop_requested() ||
            since_sync.seconds() >= sync_interval_seconds) {
            file_.sync();
            is_synced = true;
            since_sync = {};
        }
    }
}

}  // namespace nqueens::ledger
