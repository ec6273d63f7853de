#include "ledger/writer.hpp"

#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "ledger/record.hpp"

namespace nqueens::ledger {
namespace {

/// A killed process loses what was not written, and a power cut what was not synced.
constexpr auto write_interval = std::chrono::milliseconds(100);
constexpr double sync_interval_seconds = 3;

}  // namespace

Writer::Writer(File& file, const Header& header, Backup& backup, Halt& halt,
               std::function<void(std::string)> warn)
    : file_(file),
      fingerprint_(header.fingerprint()),
      backup_(backup),
      halt_(halt),
      warn_(std::move(warn)),
      is_added_(header.units) {
    ticker_.emplace(write_interval, [this] { halt_.guard([this] { save(false); }); });
}

void Writer::add(const UnitResult& result) {
    const std::scoped_lock lock(mutex_);
    pending_.push_back(result);
    is_added_[result.unit] = true;
}

void Writer::close() {
    ticker_.reset();
    halt_.guard([this] { save(true); });
}

void Writer::save(bool is_last) {
    // Stays set if anything below throws, and then nothing more is written.
    if (std::exchange(has_failed_, true)) return;
    std::vector<UnitResult> results;
    std::unique_lock lock(mutex_);
    results.swap(pending_);
    lock.unlock();
    std::string lines;
    for (const UnitResult& result : results) {
        backup_.add(result);
        lines += record_line(fingerprint_, result) + '\n';
    }
    // A change is answered one interval after it is seen, by when `cp` or an editor has finished.
    if (is_behind_) {
        put_back();
    } else {
        is_behind_ = !file_.append(lines);
        is_synced_ = is_synced_ && lines.empty();
    }
    const bool is_ending = is_last || halt_.token().stop_requested();
    if (!is_behind_ && !is_synced_ &&
        (is_ending || since_sync_.seconds() >= sync_interval_seconds)) {
        file_.sync();
        is_synced_ = true;
        since_sync_ = {};
    }
    if (file_.is_shared() && !std::exchange(has_told_of_sharing_, true)) {
        warn_(file_.path().string() +
              " is being written by another count too, which its lock did not stop; give each "
              "count a ledger of its own");
    }
    // Over a network, appends from two nodes can land on each other. Only reading shows that.
    if (is_last && (is_behind_ || file_.is_shared() || !file_.is_intact())) put_back();
    has_failed_ = false;
}

void Writer::put_back() {
    const std::uint64_t records = backup_.put_back(file_);
    is_behind_ = false;
    is_synced_ = true;
    if (records == 0) return;
    warn_(
        fmt::format("{} was deleted, cut or replaced during the count; all the work is back in it",
                    file_.path().string()));
}

}  // namespace nqueens::ledger
