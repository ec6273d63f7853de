#include "methods/sparse/sparse_executor.hpp"

#include "methods/sparse/sparse_search.hpp"

namespace nqueens {
namespace {

// Nothing tells a heavy unit from a light one, so only their number evens the threads out.
constexpr std::size_t wanted_units = 2048;

class SparseExecutor final : public Executor {
  public:
    SparseExecutor(const OpenSquares& open, const std::stop_token& stop) {
        const SparsePosition start(open);
        // The probe's failures show which lines to split on, and every unit starts from them.
        const SparseSearch::Attempt probe = search_.probe(start, stop);
        if (!probe.settled || probe.solution) units_ = search_.split(start, wanted_units);
        if (units_.empty()) units_.push_back(start);
    }

    [[nodiscard]] Unit units() const override { return units_.size(); }
    [[nodiscard]] double weight(Unit /*unit*/) const override { return 1; }

    [[nodiscard]] Total value(Unit unit, std::uint64_t /*part*/,
                              const std::stop_token& stop) const override {
        return SparseSearch(search_).count(units_[unit], stop);
    }

  private:
    SparseSearch search_;
    std::vector<SparsePosition> units_;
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
