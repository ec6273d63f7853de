#pragma once

// A listing as jobs, in order. Each writes whole solutions, as one byte a row.

#include "board/open_squares.hpp"
#include "listing/skipper.hpp"
#include "nqueens/solutions.hpp"
#include "run/in_order.hpp"
#include "simd/kernel.hpp"

namespace nqueens::listing {

/// The jobs of all the solutions, from where `skipper` can count its way to. Throws Stopped.
[[nodiscard]] NextJob plain_jobs(const OpenSquares& open, bool unique, Kernel kernel,
                                 Skipper& skipper);

/// The jobs of the solutions that `turn` leaves unchanged.
[[nodiscard]] NextJob symmetric_jobs(const OpenSquares& open, bool unique, Symmetry turn);

}  // namespace nqueens::listing
