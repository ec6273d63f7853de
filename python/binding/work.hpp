#pragma once

// Each function reads its keywords, which nqueens/_arguments.py has checked, and gives the call of
// the library that a Job is to make.

#include <cstdint>
#include <functional>
#include <string>

#include "casters.hpp"
#include "job.hpp"

namespace nqueens::python {

using Work = std::function<void(Job&)>;
using Keywords = pybind11::dict;

/// Gives one count.
[[nodiscard]] Work counting(const Board& board, const Keywords& given);
/// Gives a count for each board that it is fed, or nothing for one whose time ran out.
[[nodiscard]] Work counting_each(const Keywords& given);
/// Gives the total, and then a count for each square.
[[nodiscard]] Work counting_by_square(const Board& board, const Keywords& given);

[[nodiscard]] Work listing(const Board& board, const Keywords& given);
/// The same, if the solutions fit `max_memory` at a byte a queen.
[[nodiscard]] Work listing_all(const Board& board, const Keywords& given);
[[nodiscard]] Work sampling(const Board& board, const Keywords& given);

/// Each gives one solution as if its pieces were several, or none if there is none.
[[nodiscard]] Work solving(const Board& board, const Keywords& given);
[[nodiscard]] Work solving_empty(int size, const Keywords& given);

[[nodiscard]] Work reading(const std::string& path, const Keywords& given);

/// What `solving` throws if it is not known whether there is a solution.
struct GaveUp {};

/// Set in a process that was forked while a Job ran, and so may have been given oneTBB's locks
/// closed. Work on one thread needs none of them.
inline bool is_kept_to_one_thread = false;

}  // namespace nqueens::python
