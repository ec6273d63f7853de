#pragma once

#include <stop_token>

namespace nqueens {

/// Unwinds a search that was asked to stop, so that a partial value has no way of being returned.
/// It never leaves the library.
struct Stopped {};

inline void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Stopped{};
}

}  // namespace nqueens
