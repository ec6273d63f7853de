#pragma once

#include "methods/split/opencl/device.hpp"
#include "methods/split/rings/ring_executor.hpp"

namespace nqueens::split::opencl {

/// How a count shares out the memory of the devices and of the host. Every device holds the same
/// lists, so the smallest decides. Throws Error if one is too small.
struct Budget {
    Budget(const RingExecutor& cpu, std::span<const Device> devices, Resources offered,
           const DeviceTuning& tuning) {
        constexpr double mib = 1 << 20;
        // Besides the cache, a queue has two matrices and two lots, and a thread one lot.
        const auto [matrix, lot, probes] = largest_bytes(cpu);
        const double per_queue = 2 * (matrix + lot) + mib, least = per_queue + probes + lot;
        double bytes = HUGE_VAL, in_host = 0;
        for (const Device& device : devices) {
            const double memory = device.id.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
            device.require("MiB of memory", least / tuning.memory_share / mib, memory / mib);
            device.require("MiB in one buffer", std::max(matrix, 2 * lot) / mib,
                           device.id.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>() / mib);
            bytes = std::min(bytes, tuning.memory_share * memory);
            in_host += device.id.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>();
        }
        // Each device needs its driver, and a thread, which has a lot in four forms. Devices that
        // use the host's memory get half of what is spare, and more threads get the rest.
        const double count = devices.size(), per_thread = 4 * lot + 16 * mib;
        const double fixed = cpu.resources().memory_bytes + choices_bytes + count * 256 * mib;
        const double room = offered.memory_bytes - fixed;
        const double spare = std::max(room - count * per_thread - in_host * least, 0.0);
        if (in_host > 0) bytes = std::min(bytes, least + spare / 2 / in_host);
        const double fit = std::min((room - in_host * bytes) / per_thread, bytes / 4 / lot);
        host.threads = std::max(count, std::min<double>(offered.threads, fit));
        host.memory_bytes = fixed + host.threads * per_thread + in_host * bytes;
        queues = std::clamp<double>(0.75 * bytes / (per_queue + probes), 1, tuning.queues);
        cache_bytes = std::max(bytes - queues * per_queue - host.threads * lot, 0.0);
    }

    /// Of a matrix, of a lot, and of one colour's probes in a part.
    static std::array<double, 3> largest_bytes(const RingExecutor& cpu) {
        double matrix = 0, lot = 0, probes = 0;
        for (const RingLayout& layout : cpu.layouts()) {
            const auto &rows = layout.most_rows, &columns = layout.most_columns;
            matrix = std::max(matrix, 4 * rows[even] * rows[odd] * columns[even] * columns[odd]);
            for (const RingColour& c : layout.colours.values) {
                // Lists of wide spread hold up to twice the mean, and are padded to 32.
                const double table = 12 * (2 * c.table.depth + 32) * columns[c.table_column_parity];
                const double row =
                    8 * (2 * c.probes.depth + 32) * columns[other(c.table_column_parity)];
                lot = std::max({lot, c.table_rows * table, c.probe_rows * row});
                probes = std::max(probes, rows[other(c.table_row_parity)] * row / 2);
            }
        }
        return {matrix, lot, probes};
    }

    static constexpr std::uint64_t choices_bytes = 64 << 20, cpu_bytes = 512 << 20;
    Resources host;
    int queues;  ///< On each device.
    std::uint64_t cache_bytes;
};

}  // namespace nqueens::split::opencl
