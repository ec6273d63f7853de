#pragma once

#include "methods/split/join/lists.hpp"
#include "methods/split/opencl/device.hpp"

namespace nqueens::split::opencl {

/// One side of a meeting as the kernels read it: four arrays in a buffer on each device. That is
/// whole before it is used and never written again, so OpenCL lets several queues read it.
///
/// A *key* has a bit for each central diagonal that some placements all use, so two sides whose
/// keys meet have no peaceful pair. Its top bit is the columns' edge, which probes use if they need
/// it, and a table if it lacks it. For counting by words, keys have only that bit.
///
/// A table is cut into *blocks* of 256 placements. Its arrays have, for each block:
///  0. for each of 64 diagonals, 8 words that say which placements leave it free;
///  1. its key;
///  2. the list of each placement, or for counting by words, of each word.
/// Probes are cut into *chunks* of 32, or for counting by words, of 32 interleaved *runs* of probes
/// of one list. Their arrays have:
///  0. for each row set, its rows, its first chunk and its end;
///  1. for each chunk its key, and for counting by words, its first probe and its end;
///  2. for each probe, the columns of 8 queens, two to a byte, in base WIDTH;
///  3. for each probe or run a *tag*: its column set, and above that the columns of other queens.
struct Packed {
    Packed(const Lists& lists, Role role, bool by_hits, std::span<const Device> devices,
           const DeviceTuning& tuning);
    [[nodiscard]] std::size_t bytes() const noexcept { return 4 * words; }

    std::vector<cl::Buffer> copies;
    cl_uint4 at{};         ///< Where each array starts.
    std::size_t size = 0;  ///< A table's blocks, or the number of probes.
    std::size_t words = 0;
};

}  // namespace nqueens::split::opencl
