#include "verify/audit.hpp"

#include <algorithm>

#include "base/refuse.hpp"
#include "run/runner.hpp"

namespace nqueens {

void Audit::offer(const UnitResult& record, ledger::Place place) {
    // Reservoir sampling: the k-th record takes a seat with probability size / k.
    const Claim claim{record.value, record.unit, place};
    const auto seat = std::uniform_int_distribution<std::uint64_t>(0, offered_++)(random_);
    if (sample_.size() < size_) {
        sample_.push_back(claim);
    } else if (seat < size_) {
        sample_[seat] = claim;
    }
}

std::uint64_t Audit::run(const Job& job, const std::function<void(const Progress&)>& on_progress,
                         const std::stop_token& stop) {
    if (sample_.empty()) return 0;
    prove_kernel(job);
    std::ranges::sort(sample_, {}, &Claim::unit);
    std::vector<Unit> units;
    units.reserve(sample_.size());
    for (const Claim& claim : sample_) units.push_back(claim.unit);
    run_plan(*job.executor, {job.threads, stop, on_progress, units}, [&](const UnitResult& done) {
        const Claim& claim = *std::ranges::lower_bound(sample_, done.unit, {}, &Claim::unit);
        if (claim.value == done.value) return;
        throw_error(ErrorCode::mismatch,
                    "{}: unit {} is recorded as {} but recomputes as {}; run the self-test here "
                    "and where it was counted, and redo that ledger",
                    claim.place.text(), done.unit, claim.value, done.value);
    });
    return sample_.size();
}

}  // namespace nqueens
