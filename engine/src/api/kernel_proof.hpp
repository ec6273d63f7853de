#pragma once

#include <string_view>

#include "api/job.hpp"

namespace nqueens {

/// Throws Error, naming `kernel`, unless each unit of `plan` is worth what it is in `scalar`.
void require_agreement(const Plan& plan, const Plan& scalar, std::string_view kernel,
                       Unit most_units = UINT64_MAX);

/// A large board with few enough open squares to count at once. It reaches the high bits of masks.
[[nodiscard]] Board wide_board();

/// Tries the job's method and kernel on small boards, before a faulty processor or a miscompiled
/// kernel can put a wrong value on record. Takes milliseconds.
void prove_kernel(const Job& job);

}  // namespace nqueens
