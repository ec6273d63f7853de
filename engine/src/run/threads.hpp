#pragma once

#include <functional>
#include <optional>

#include "nqueens/error.hpp"

namespace nqueens {

/// `wanted`, or by default the usable cores, as far as the address space allows. Throws Error if it
/// is out of range.
[[nodiscard]] int resolve_threads(std::optional<int> wanted);

/// Told how many threads there are, and why no more. It must not throw.
using OnShortage = std::function<void(int threads, const Error& cause)>;

/// Calls `work` so that the oneTBB algorithms inside it run on `threads` threads, the caller's
/// among them, even if the machine has fewer cores, up to 16 a core. If the system refuses some,
/// the rest do it all.
void with_threads(int threads, const std::function<void()>& work,
                  const OnShortage& on_shortage = {});

}  // namespace nqueens
