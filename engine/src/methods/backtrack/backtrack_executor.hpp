#pragma once

#include <span>
#include <vector>

#include "methods/backtrack/edges.hpp"
#include "plan/plan.hpp"

namespace nqueens::backtrack {

/// The search tree cut at its first two rows. Such prefixes are few and uneven, so a unit fixes the
/// bottom row's queen too, and takes a slice of the side queens' places. docs/plans.md defines the
/// numbering.
class BacktrackExecutor final : public Executor {
  public:
    /// The columns of a unit's three queens.
    struct Prefix {
        int top, second, bottom;
    };

    /// `fold` is off only to test the folding against its absence.
    BacktrackExecutor(const OpenSquares& open, Kernel kernel, bool fold = true);

    [[nodiscard]] Unit units() const override { return entries_.size() * slices_; }
    [[nodiscard]] double weight(Unit unit) const override;
    [[nodiscard]] std::uint64_t parts(Unit unit) const override;
    [[nodiscard]] Total value(Unit unit, std::uint64_t part,
                              const std::stop_token& stop) const override;

    [[nodiscard]] Prefix prefix(Unit unit) const { return entries_[unit / slices_].prefix; }

    struct Entry {
        Prefix prefix;
        std::span<const EdgeOrbit> orbits;  ///< Those searched with these top and bottom queens.
        Total breadth;
        /// A part is a whole unit, or else one of its orbits with the queens of `cut_rows` more
        /// rows, which have `branches` places.
        bool is_whole = true;
        std::uint8_t cut_rows = 0;
        std::uint32_t branches = 1;
    };

    /// A unit's orbits, those of its entry from `first` on in steps of `step`, and its columns of
    /// row 2.
    struct Slice {
        const Entry& entry;
        std::size_t first;
        std::size_t step;
        Mask third_row;

        [[nodiscard]] std::size_t orbits() const noexcept {
            return (entry.orbits.size() + step - 1 - first) / step;
        }
    };

    [[nodiscard]] Slice slice_of(Unit unit) const noexcept;

  private:
    void add_entries(std::span<const EdgeOrbit> orbits);
    void choose_parts(double cycles);

    Position board_;
    Search search_;
    std::size_t slices_;
    std::vector<EdgeOrbit> orbits_;
    std::vector<Entry> entries_;
};

extern const Plan backtrack_1;

}  // namespace nqueens::backtrack
