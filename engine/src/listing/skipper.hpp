#pragma once

#include <cstddef>
#include <map>
#include <optional>

#include "board/open_squares.hpp"
#include "listing/prefix_search.hpp"
#include "listing/prefixes.hpp"
#include "nqueens/solutions.hpp"
#include "run/progress_meter.hpp"

namespace nqueens::listing {

/// Gets a listing past its first `options.skip` solutions.
class Skipper {
  public:
    /// Counting ends once no more than `most_to_walk` are left. Walking past the default takes
    /// about as long as planning a few counts.
    explicit Skipper(const ListOptions& options, Total most_to_walk = 50'000);

    /// Passes over whole prefixes by counting their solutions, and gives the first that is to be
    /// listed. Throws Stopped.
    [[nodiscard]] std::optional<OpenSquares> first_prefix(Prefixes& prefixes,
                                                          const PrefixSearch& search);

    /// How many of the next `found` solutions of the listing are still to be left out.
    [[nodiscard]] std::size_t drop(std::size_t found);

  private:
    struct Subtree {
        Total solutions = 0;
        double cycles = 0;
    };

    [[nodiscard]] std::optional<Subtree> count_if_cheap(const OpenSquares& open, int filled);
    [[nodiscard]] bool pass(const Subtree& subtree);
    void show(double beyond_passed = 0);

    const ListOptions& options_;
    Total most_to_walk_;
    Total left_;
    double allowed_cycles_;
    double solutions_per_cycle_;
    std::map<OpenSquares, Subtree> mirrored_tops_;
    ProgressMeter meter_;
};

}  // namespace nqueens::listing
