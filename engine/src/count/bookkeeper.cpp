#include "count/bookkeeper.hpp"

#include <fmt/format.h>

#include <utility>

#include "ledger/record.hpp"

namespace nqueens {

Bookkeeper::Bookkeeper(const Executor& plan, ledger::Header header, ledger::Tally& tally,
                       ledger::File* file, const CountOptions& options)
    : plan_(plan),
      header_(std::move(header)),
      fingerprint_(header_.fingerprint()),
      relay_(options.stop, [this] { halt_.request_stop(); }),
      tally_(tally),
      left_to_hand_out_(tally.units_in(header_.shard) - tally.done_in(header_.shard)),
      meter_(options.on_progress, total_weight(plan, header_.shard.index, header_.shard.count),
             tally.weight_done_in(header_.shard, plan)) {
    if (file != nullptr) writer_.emplace(*file, halt_);
}

std::optional<Unit> Bookkeeper::next_unit() {
    const std::scoped_lock lock(mutex_);
    while (left_to_hand_out_ > 0 && !halt_.stop_requested()) {
        previous_ = plan_.next_unit(previous_);
        if (!previous_) {
            left_to_hand_out_ = 0;
        } else if (header_.shard.holds(*previous_) && !tally_.has(*previous_)) {
            --left_to_hand_out_;
            awaited_.insert(*previous_);
            return previous_;
        }
    }
    return std::nullopt;
}

void Bookkeeper::record(std::string_view result) try {
    const std::optional<UnitResult> done = ledger::parse_record(fingerprint_, result);
    if (!done) {
        throw Error(
            ErrorCode::mismatch,
            "a worker's result is garbled or of another job; check the network, and resume");
    }
    enter(*done);
    advance(plan_.weight(done->unit));
} catch (...) {
    fail(std::current_exception());
}

UnitStream Bookkeeper::stream() {
    return {[this] { return next_unit(); }, [this](const UnitResult& done) { enter(done); },
            [this](double weight) { advance(weight); }};
}

void Bookkeeper::enter(const UnitResult& result) {
    const std::scoped_lock lock(mutex_);
    if (awaited_.erase(result.unit) == 0) {
        throw Error(ErrorCode::mismatch,
                    fmt::format("a result came for unit {}, which nobody was computing; send each "
                                "result once",
                                result.unit));
    }
    tally_.add(result);
    if (writer_) writer_->add(ledger::record_line(fingerprint_, result));
}

void Bookkeeper::advance(double weight) {
    const std::scoped_lock lock(mutex_);
    meter_.advance(weight);
}

void Bookkeeper::fail(const std::exception_ptr& failure) {
    halt_.request_stop();
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = failure;
}

void Bookkeeper::finish() {
    if (writer_) writer_->close();
    if (failure_) std::rethrow_exception(failure_);
}

}  // namespace nqueens
