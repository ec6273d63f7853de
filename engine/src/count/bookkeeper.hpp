#pragma once

#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>

#include "ledger/header.hpp"
#include "ledger/tally.hpp"
#include "ledger/writer.hpp"
#include "nqueens/cluster.hpp"
#include "run/dispatcher.hpp"
#include "run/progress_meter.hpp"

namespace nqueens {

/// All that the threads and the workers of a recorded count share. It hands out each unit of the
/// header's shard that the tally lacks, and enters the results in the tally and the file.
/// It computes nothing, so any threads can drive it.
class Bookkeeper final : public Coordinator {
  public:
    /// `file` is ready to be appended to, or null to keep no ledger.
    Bookkeeper(const Executor& plan, ledger::Header header, ledger::Tally& tally,
               ledger::File* file, const CountOptions& options);

    [[nodiscard]] std::string job() const override { return header_.line(); }
    [[nodiscard]] std::optional<Unit> next_unit() override;
    void record(std::string_view result) override;
    void fail(const Error& error) override { fail(std::make_exception_ptr(error)); }
    [[nodiscard]] std::stop_token stop_token() const override { return halt_.get_token(); }

    /// For the runner of this process.
    [[nodiscard]] UnitStream stream();
    void fail(const std::exception_ptr& failure);

    /// After the last result: saves the ledger, then rethrows the first failure.
    void finish();

  private:
    void enter(const UnitResult& result);
    void advance(double weight);

    const Executor& plan_;
    const ledger::Header header_;
    const std::string fingerprint_;
    std::stop_source halt_;
    std::stop_callback<std::function<void()>> relay_;

    std::mutex mutex_;
    ledger::Tally& tally_;
    Unit left_to_hand_out_;
    std::optional<Unit> previous_;
    std::set<Unit> awaited_;
    ProgressMeter meter_;
    std::exception_ptr failure_;
    std::optional<ledger::Writer> writer_;
};

}  // namespace nqueens
