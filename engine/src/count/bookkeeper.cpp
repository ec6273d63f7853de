#include "count/bookkeeper.hpp"

#include <thread>

#include "base/refuse.hpp"
#include "ledger/record.hpp"
#include "run/runner.hpp"

namespace nqueens {

Bookkeeper::Bookkeeper(const Executor& plan, const ledger::Header& header, ledger::Tally& tally,
                       ledger::File* file, const CountOptions& options)
    : plan_(plan),
      header_(header),
      fingerprint_(header.fingerprint()),
      shard_(options.shard.value_or(Shard())),
      halt_(options.stop),
      tally_(tally),
      left_to_hand_out_(tally.units_in(shard_) - tally.done_in(shard_)),
      meter_(options.on_progress, total_weight(plan, shard_.index, shard_.count),
             tally.weight_done_in(shard_, plan)) {
    if (file != nullptr) writer_.emplace(*file, halt_);
}

std::optional<Unit> Bookkeeper::next_unit() {
    const std::stop_token stop = halt_.token();
    const std::scoped_lock lock(mutex_);
    while (left_to_hand_out_ > 0 && !stop.stop_requested()) {
        previous_ = plan_.next_unit(previous_);
        if (!previous_) {
            left_to_hand_out_ = 0;
        } else if (shard_.holds(*previous_) && !tally_.has(*previous_)) {
            --left_to_hand_out_;
            awaited_.insert(*previous_);
            return previous_;
        }
    }
    return std::nullopt;
}

void Bookkeeper::record(std::string_view result) {
    halt_.guard([&] {
        const std::optional<UnitResult> done = ledger::parse_record(fingerprint_, result);
        if (!done) {
            throw_error(
                ErrorCode::mismatch,
                "a worker's result is garbled or of another job; check the network, and resume");
        }
        enter(*done);
        meter_.advance(plan_.weight(done->unit));
    });
}

void Bookkeeper::run(int threads, const Transport& transport) {
    const auto compute = [&] {
        halt_.guard([&] { run_units(plan_, stream(), threads, halt_.token()); });
    };
    if (transport) {
        const std::jthread computing(compute);
        halt_.guard([&] { transport(*this); });
    } else {
        compute();
    }
    finish();
}

UnitStream Bookkeeper::stream() {
    return {[this] { return next_unit(); }, [this](const UnitResult& done) { enter(done); },
            [this](double weight) { meter_.advance(weight); }};
}

void Bookkeeper::enter(const UnitResult& result) {
    const std::scoped_lock lock(mutex_);
    if (awaited_.erase(result.unit) == 0) {
        throw_error(ErrorCode::mismatch,
                    "a result came for unit {}, which nobody was computing; send each result once",
                    result.unit);
    }
    tally_.add(result);
    if (writer_) writer_->add(ledger::record_line(fingerprint_, result));
}

void Bookkeeper::finish() {
    writer_.reset();
    halt_.finish();
}

}  // namespace nqueens
