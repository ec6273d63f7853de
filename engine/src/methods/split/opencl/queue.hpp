#pragma once

#include <cmath>
#include <map>

#include "methods/split/opencl/packing.hpp"
#include "methods/split/opencl/task.hpp"

namespace nqueens::split::opencl {

/// A queue of commands, with kernels and buffers that no other has, for one thread at a time. Each
/// command's event is waited for, as only that tells of a failure on the device. Throws cl::Error.
class Queue {
  public:
    Queue(const Device& on, std::size_t place, const DeviceTuning& tuning)
        : device(on), index(place), tuning_(tuning) {}

    void clear(const Task& task) {
        for (const Colour colour : {dark, light}) {
            const Matrix& matrix = task.matrices[colour];
            const std::size_t bytes = 4UL * matrix.row_place(0, matrix.rows.probes.sets.size());
            queue_.enqueueFillBuffer(grow(cells_[colour], bytes), 0U, 0, bytes, nullptr, &done_);
            done_.wait();
        }
    }

    /// Adds to the colour's cells, in short launches. Throws Stopped between them.
    void join(Colour colour, const Matrix& matrix, Meeting meeting, const Packed& table,
              const Packed& probes, const std::stop_token& stop) {
        const SubBoard& board = matrix.layout.probes.board;
        double& pace = paces_[{board.board_size(), matrix.layout.queens()}];
        if (pace == 0) pace = tuning_.first_launch;
        // Neighbouring blocks cost alike and distant ones do not, so a launch takes from all over.
        const double work = 1.0 * table.size * probes.size;
        const cl_uint launches = std::min<double>(std::ceil(work / pace), table.size);
        for (cl_uint first = 0; first < launches; ++first) {
            throw_if_stopped(stop);
            const Stopwatch clock;
            launch(matrix.by_hits ? hits_ : words_, (table.size - first + launches - 1) / launches,
                   meeting[Role::probes].count, table.copies[index], table.at, probes.copies[index],
                   probes.at, cells_[colour],
                   matrix.row_place(meeting[Role::table].first, meeting[Role::probes].first),
                   matrix.row_place(0, 1), matrix.column_place({1, 0}), board.rising_of(0, 0),
                   32 + board.falling_of(0, 0), first, launches);
            // A short launch may be all overhead, so it never lowers the pace.
            const double room = tuning_.launch_seconds / clock.seconds();
            pace = std::max(room < 1 ? 1 : pace, work / launches * std::min(room, 2.0));
        }
    }

    /// The part's value, or nothing if a cell is too large.
    [[nodiscard]] std::optional<Total> sum(const Task& task) {
        const cl_uint count = task.lookups.size();
        queue_.enqueueWriteBuffer(grow(lookups_, 12UL * count), CL_TRUE, 0, 12UL * count,
                                  task.lookups.data(), nullptr, &done_);
        done_.wait();
        launch(products_, task.rows, 1, cells_[dark], cells_[task.second], lookups_, task.rows,
               count - task.rows, grow(sums_, 8UL * task.rows), cl::Local(8 * products_.items));
        std::vector<cl_ulong> sums(task.rows);
        queue_.enqueueReadBuffer(sums_, CL_TRUE, 0, 8 * sums.size(), sums.data(), nullptr, &done_);
        done_.wait();
        if (std::ranges::max(sums) == CL_ULONG_MAX) return std::nullopt;
        Total total = 0;
        for (std::size_t i = 0; i < sums.size(); ++i) total += Total{sums[i]} * task.lookups[i][2];
        return total;
    }

    const Device& device;
    const std::size_t index;  ///< The device's place in a Packed.

  private:
    struct Entry {
        cl::Kernel kernel;
        std::size_t items;
    };

    [[nodiscard]] Entry entry(const char* name, std::size_t items) const {
        const cl::Kernel kernel(device.program, name);
        items = std::min({items, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.id),
                          device.id.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().front()});
        device.require("items in a work-group", 32, items);
        device.require("bytes of local memory",
                       kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device.id),
                       device.id.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>());
        return {kernel, std::bit_floor(items)};
    }

    const cl::Buffer& grow(cl::Buffer& buffer, std::size_t bytes) const {
        if (buffer() != nullptr && bytes <= buffer.getInfo<CL_MEM_SIZE>()) return buffer;
        buffer = cl::Buffer();  // The old and the new need not fit at once.
        return buffer = cl::Buffer(device.context, CL_MEM_READ_WRITE, std::max(bytes, 4UL));
    }

    void launch(Entry& entry, std::size_t across, std::size_t down, const auto&... arguments) {
        cl_uint place = 0;
        (entry.kernel.setArg(place++, arguments), ...);
        queue_.enqueueNDRangeKernel(entry.kernel, cl::NullRange, {across * entry.items, down},
                                    {entry.items, 1}, nullptr, &done_);
        done_.wait();
    }

    DeviceTuning tuning_;
    cl::CommandQueue queue_{device.context, device.id};
    cl::Event done_;
    Entry words_ = entry("count_words", tuning_.word_items);
    Entry hits_ = entry("count_hits", tuning_.hit_items);
    Entry products_ = entry("sum_products", tuning_.sum_items);
    By<Colour, cl::Buffer> cells_;
    cl::Buffer lookups_, sums_;
    /// By a board's size and a colour's queens: the probes times blocks that a launch may have.
    std::map<std::pair<int, int>, double> paces_;
};

}  // namespace nqueens::split::opencl
