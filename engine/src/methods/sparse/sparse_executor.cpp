#include "methods/sparse/sparse_executor.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "methods/sparse/sparse_search.hpp"
#include "plan/picker.hpp"

namespace nqueens {
namespace {

// Nothing tells a heavy unit from a light one, so only their number evens the threads out.
constexpr std::size_t wanted_units = 2048;

class SparseExecutor final : public Picker {
  public:
    SparseExecutor(const OpenSquares& open, const std::stop_token& stop) {
        const SparsePosition start(open);
        // The probe's failures show which lines to split on, and every unit starts from them.
        const SparseSearch::Attempt probe = search_.probe(start, stop);
        if (!probe.settled || probe.solution) units_ = search_.split(start, wanted_units);
        if (units_.empty()) units_.push_back(start);
        shares_done_ = std::vector<std::atomic<double>>(units_.size());
    }

    [[nodiscard]] Unit units() const override { return units_.size(); }
    [[nodiscard]] double weight(Unit /*unit*/) const override { return 1; }

    [[nodiscard]] double cycles_per_weight() const override {
        // A board that could not be cut was settled on the way.
        const std::size_t tries = std::min<std::size_t>(units_.size() - 1, 16);
        double mean = 0;
        for (std::size_t i = 0; i < tries; ++i)
            mean += SparseSearch(search_).expected_cycles(units_[i * units() / tries]) / tries;
        return mean;
    }

    [[nodiscard]] Total value(Unit unit, std::uint64_t /*part*/,
                              const std::stop_token& stop) const override {
        const Total found = SparseSearch(search_).count(units_[unit], shares_done_[unit], stop);
        shares_done_[unit] = 0;
        return found;
    }

    // A unit may take an instant or for ever, and nothing says which, so it is not cut into parts.
    // These two let an estimate and a progress report see into it instead.

    [[nodiscard]] double time_part(Unit unit, std::uint64_t /*part*/, std::uint64_t draw,
                                   const std::stop_token& stop) const override {
        const double start = thread_cpu_seconds();
        const double times = SparseSearch(search_).try_count(units_[unit], draw, stop);
        return times * (thread_cpu_seconds() - start);
    }

    [[nodiscard]] double weight_under_way() const override {
        return std::accumulate(shares_done_.begin(), shares_done_.end(), 0.0);
    }

    [[nodiscard]] std::vector<std::uint8_t> pick(Unit unit, std::span<const Total> tickets,
                                                 const std::stop_token& stop) const override {
        return SparseSearch(search_).pick(units_[unit], tickets, stop);
    }

  private:
    SparseSearch search_;
    std::vector<SparsePosition> units_;
    mutable std::vector<std::atomic<double>> shares_done_;  ///< Of the units under way.
};

}  // namespace

constexpr Plan sparse_1{
    .name = "sparse-1",
    .method = Method::sparse,
    .set_up =
        [](const OpenSquares& open, Kernel, Resources offered, const std::stop_token& stop) {
            return Setup{std::make_unique<SparseExecutor>(open, stop), Kernel(),
                         resources_to_search(offered)};
        },
    .is_frozen = false};

}  // namespace nqueens
