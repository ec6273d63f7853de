#pragma once

#include <functional>
#include <span>
#include <stop_token>

#include "board/open_squares.hpp"
#include "listing/free_rows.hpp"

namespace nqueens::listing {

/// Takes a solution as one byte a row: the column of its queen.
using OnPackedSolution = std::function<void(std::span<const std::uint8_t>)>;

/// Lists the solutions below one of the prefixes that `Prefixes` gives.
class PrefixSearch {
  public:
    explicit PrefixSearch(Kernel kernel) : find_(find_fillings_for(kernel)) {}

    /// Visits them in lexicographic order. Throws Stopped.
    void visit(const OpenSquares& prefix, const OnPackedSolution& on_solution,
               const std::stop_token& stop) const;

  private:
    FindFillings find_;
};

}  // namespace nqueens::listing
