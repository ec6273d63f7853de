#include "count/bookkeeper.hpp"

#include "base/refuse.hpp"
#include "ledger/record.hpp"
#include "run/threads.hpp"

namespace nqueens {

Bookkeeper::Bookkeeper(const Executor& plan, const ledger::Header& header, ledger::Tally& tally,
                       const CountOptions& options)
    : plan_(plan),
      header_(header),
      fingerprint_(header.fingerprint()),
      shard_(options.shard.value_or(Shard())),
      halt_(options.stop),
      tally_(tally),
      left_to_hand_out_(tally.units_in(shard_) - tally.done_in(shard_)),
      meter_(options.on_progress,
             options.on_progress ? total_weight(plan, shard_.index, shard_.count) : 0,
             options.on_progress ? tally.weight_done_in(shard_, plan) : 0, options.on_warning) {}

void Bookkeeper::record_in(ledger::File& file, ledger::Backup& backup) {
    writer_.emplace(file, header_, backup, halt_,
                    [this](std::string text) { meter_.warn(std::move(text)); });
}

std::optional<Unit> Bookkeeper::next_unit() {
    const std::scoped_lock lock(mutex_);
    while (left_to_hand_out_ > 0 && !halt_.token().stop_requested()) {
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
        // A report that blocked here would hold up every worker's results.
        meter_.add(plan_.weight(done->unit));
    });
}

int Bookkeeper::run(int threads, const Transport& transport) {
    int running = 0;
    const auto compute = [&] {
        halt_.guard([&] { running = run_units(plan_, stream(), threads, halt_.token()).threads; });
        if (running == 0 || running == threads) return;
        meter_.warn(fmt::format("the system started only {} of the {} threads", running, threads));
    };
    // So small a board is over long before the first beat, and often before its thread is up.
    constexpr int most_size_without_heartbeat = 12;
    if (writer_ || transport || header_.board.size() > most_size_without_heartbeat)
        meter_.start_heartbeat(plan_, transport ? 0 : threads, halt_, writer_.has_value());
    if (transport) {
        std::optional<Thread> computing;
        halt_.guard([&] {
            computing.emplace(compute);
            transport(*this);
        });
    } else {
        compute();
    }
    finish();
    return running;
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
    if (writer_) writer_->add(result);
}

void Bookkeeper::finish() try {
    if (writer_) writer_->close();
    halt_.guard([&] { meter_.finish(); });
    halt_.finish();
} catch (const Error& error) {
    // Only a sample is checked, so one wrong unit puts all the device's others in doubt.
    if (writer_ && error.reason() == Reason::faulty_device) writer_->take_back();
    throw;
}

}  // namespace nqueens
