#pragma once

#include <span>
#include <vector>

#include "methods/split/join/join_executor.hpp"
#include "methods/split/rings/ring_sum.hpp"

namespace nqueens::split {

/// Computes split-2 on an empty board of at least `least_size_with_bracelets` rows.
class RingExecutor final : public JoinExecutor {
  public:
    RingExecutor(int board_size, Kernel kernel, Resources offered, const Tuning& tuning = {});

    [[nodiscard]] Unit units() const override { return numbering_.units(); }
    /// In processor cycles, roughly.
    [[nodiscard]] double weight(Unit unit) const override;
    [[nodiscard]] std::uint64_t parts(Unit unit) const override;
    [[nodiscard]] std::vector<std::uint8_t> pick(Unit unit, std::span<const Total> tickets,
                                                 const std::stop_token& stop) const override;
    [[nodiscard]] std::vector<Symmetry> folded_by() const override {
        return {all_symmetries.begin(), all_symmetries.end()};
    }
    [[nodiscard]] double time_part(Unit unit, std::uint64_t part, std::uint64_t draw,
                                   const std::stop_token& stop) const override;
    [[nodiscard]] std::optional<Unit> next_unit(std::optional<Unit> previous) const override;

    [[nodiscard]] const RingNumbering& numbering() const noexcept { return numbering_; }
    [[nodiscard]] const std::vector<RingLayout>& layouts() const noexcept { return layouts_; }
    [[nodiscard]] RingPart part_of(Unit unit, std::uint64_t part) const;
    /// How many of a split's bracelets of odd rows can keep their probes in a cache of this size.
    [[nodiscard]] int rows_kept_in(double cache_bytes, std::size_t split) const;

  private:
    Total sum(Unit unit, std::uint64_t part, Joiner& joiner, bool is_wide) const override;
    void put_heaviest_first();
    void list_preparations(std::span<const RingPart> parts);
    [[nodiscard]] RingBox box_of(Unit unit) const { return numbering_.box_of(numbering_.at(unit)); }
    [[nodiscard]] std::span<const Block> strips_of(const RingBox& box, Parity parity) const;

    RingNumbering numbering_;
    std::vector<RingLayout> layouts_;
    /// By split: how many bracelets of odd rows have their probes in the cache at once. With none,
    /// even one's do not fit.
    std::vector<int> kept_rows_;
    /// Where threads are many for the units: each unit's successor, and last the first unit.
    std::vector<std::optional<Unit>> successors_;
};

}  // namespace nqueens::split
