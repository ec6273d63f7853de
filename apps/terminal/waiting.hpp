#pragma once

// Waiting for a pipe or a terminal, in a way that a stop can end.

namespace nqueens::app {

/// Thrown by a read that a stop has cut off. It is no Error, so no reader takes it for bad input.
struct Interrupted {};

/// Once the run is to stop, there is no time for long waits.
void hurry();
[[nodiscard]] bool is_hurried();

/// Waits until a read would not block. Throws Interrupted instead of waiting in a hurry.
void wait_to_read(int descriptor);

/// Whether a line can be written without blocking, or dying of a closed pipe. If `patient`, it
/// waits for that, though in a hurry only for a moment.
[[nodiscard]] bool can_write(int descriptor, bool patient);

}  // namespace nqueens::app
