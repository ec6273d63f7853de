#pragma once

#include <functional>
#include <optional>

namespace nqueens {

/// `wanted`, or by default the usable cores, as far as the address space allows. Throws Error if it
/// is out of range.
[[nodiscard]] int resolve_threads(std::optional<int> wanted);

/// Calls `work` so that the oneTBB algorithms inside it run on `threads` threads, the caller's
/// among them, even if the machine has fewer cores.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace nqueens
