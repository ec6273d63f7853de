#pragma once

#include <functional>
#include <optional>
#include <string>

namespace nqueens {

/// How many threads can run: `wanted`, or by default the usable cores, but at most 16 a core and
/// what the limits on memory and threads allow. Throws Error if `wanted` is out of range.
[[nodiscard]] int resolve_threads(std::optional<int> wanted,
                                  const std::function<void(const std::string&)>& on_warning = {});

/// Calls `work` so that the oneTBB algorithms inside it run on `threads` threads, the caller's
/// among them. If the system refuses some, the rest do it all. Gives how many there were.
int with_threads(int threads, const std::function<void()>& work);

/// Calls a user's callback on this thread, but outside the arena of `with_threads`. Inside it, what
/// the callback enqueued would never run, and while it waited for its own tasks it would take ours.
void call_back(const std::function<void()>& callback);

}  // namespace nqueens
