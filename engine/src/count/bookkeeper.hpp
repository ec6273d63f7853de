#pragma once

#include <mutex>
#include <optional>
#include <set>

#include "ledger/header.hpp"
#include "ledger/tally.hpp"
#include "ledger/writer.hpp"
#include "nqueens/cluster.hpp"
#include "run/progress_meter.hpp"
#include "run/runner.hpp"

namespace nqueens {

/// All that the threads and the workers of a count share. It hands out each unit of the options'
/// shard that the tally lacks, and enters the results in the tally and the file. Whether the count
/// got through is for the tally to say.
class Bookkeeper final : public Coordinator {
  public:
    Bookkeeper(const Executor& plan, const ledger::Header& header, ledger::Tally& tally,
               const CountOptions& options);

    /// From now on, results go to `file` too. It is ready to be appended to, and `backup` holds its
    /// records.
    void record_in(ledger::File& file, ledger::Backup& backup);

    [[nodiscard]] std::string job() const override { return header_.line(); }
    [[nodiscard]] std::optional<Unit> next_unit() override;
    void record(std::string_view result) override;
    void fail(const Error& error) override {
        halt_.guard([&] { throw error; });
    }
    [[nodiscard]] std::stop_token stop_token() const override { return halt_.token(); }

    /// Computes on `threads` threads, beside the transport if there is one, and then finishes.
    /// Gives the number of threads that there were.
    int run(int threads, const Transport& transport);

    [[nodiscard]] UnitStream stream();
    /// After the last result: saves the ledger, then rethrows the first failure.
    void finish();

  private:
    void enter(const UnitResult& result);

    const Executor& plan_;
    const ledger::Header& header_;
    const std::string fingerprint_;
    const Shard shard_;
    Halt halt_;

    std::mutex mutex_;
    ledger::Tally& tally_;
    Unit left_to_hand_out_;
    std::optional<Unit> previous_;
    std::set<Unit> awaited_;
    ProgressMeter meter_;
    std::optional<ledger::Writer> writer_;
};

}  // namespace nqueens
