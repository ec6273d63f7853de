#pragma once

#include <stop_token>

#include "board/open_squares.hpp"
#include "listing/free_rows.hpp"
#include "listing/ordered_search.hpp"

namespace nqueens::listing {

/// Lists the solutions below one of the prefixes that `Prefixes` gives.
class PrefixSearch {
  public:
    /// Each prefix fills `filled` rows.
    PrefixSearch(Kernel kernel, int filled) : find_(find_fillings_for(kernel)), filled_(filled) {}

    /// Visits them in lexicographic order. Throws Stopped.
    void visit(const OpenSquares& prefix, const OnPackedSolution& on_solution,
               const std::stop_token& stop) const;

  private:
    FindFillings find_;
    int filled_;
};

}  // namespace nqueens::listing
